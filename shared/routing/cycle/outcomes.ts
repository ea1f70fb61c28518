import type { Lesson } from '../../learning/observation.ts';
import { MAX_READ_IDS, type Reply, type Tap } from '../../protocol/messages.ts';
import { MINUTE } from '../../time.ts';
import { type Life, labelOf, type StepName } from '../life.ts';
import { conversationOf } from './calm.ts';
import type { Event } from './state.ts';
import { hasStep, type Turn } from './turn.ts';

/** A visit this soon after a buzz answers it; a tap later than this raises no tab. */
const PROMPTLY = MINUTE;

type BannerEvent = Event & { type: 'banner' };

const TAP_STEPS: Record<Tap, StepName> = {
  'open-on-computer': 'opened',
  'open-site': 'opened',
  glance: 'glanced',
  less: 'less-like-this',
};

export function lessonOf(life: Life): Lesson | null {
  const label = labelOf(life);
  return label && life.score && !life.simulated ? { label, corrected: life.correction !== null } : null;
}

/** The user has seen it on this computer, which the next push tells the phone. */
export function see(turn: Turn, life: Life, step?: StepName): void {
  if (life.seenAt !== null) return;
  turn.update(life, { seenAt: turn.now }, step);
  if (hasStep(life, 'sent')) turn.memory.read = [...turn.memory.read, life.id].slice(-MAX_READ_IDS);
}

/** A banner teaches only when it was the user's way to the site: not when the site was in front already. */
function canTeach(life: Life): boolean {
  return life.outcome === null && life.visitedAt !== life.at && !hasStep(life, 'replaced');
}

function remove(turn: Turn, life: Life, { what, unattended }: BannerEvent): void {
  if (life.banner !== 'shown') return;
  const { presence, settings } = turn.world;
  const visit = turn.memory.visits[life.site] ?? Number.NEGATIVE_INFINITY;
  const followed = canTeach(life) && visit > life.at && turn.now - visit <= settings.deadlines.reactionMs;
  // With nobody there, it was the system that took the banner away.
  const dismissed = what !== 'closed' && presence.present;
  if (dismissed && !unattended) see(turn, life);
  const changes = {
    banner: 'gone',
    removedAt: turn.now,
    outcome: followed ? 'desktop' : life.outcome,
  } as const;
  turn.update(life, changes, dismissed ? 'dismissed' : undefined);
}

export function recordBanner(turn: Turn, life: Life, event: BannerEvent): void {
  const { what } = event;
  if (what === 'shown') {
    if (life.banner === 'shown' || life.banner === 'gone') return;
    const fellBack = life.banner === 'owed' && life.route !== 'desktop' && life.reason !== 'presenting';
    turn.update(life, { banner: 'shown', receiptDueAt: null }, fellBack ? 'fallback' : 'desktop');
  } else if (what === 'withdrawn') {
    if (!hasStep(life, what)) turn.update(life, {}, what);
  } else if (what === 'clicked') {
    see(turn, life);
    const banner = life.banner === 'shown' ? 'gone' : life.banner;
    if (!hasStep(life, 'opened')) turn.update(life, { outcome: 'desktop', banner }, 'opened');
  } else {
    remove(turn, life, event);
  }
}

export function recordTap(turn: Turn, deviceId: string, { itemId, tap, at }: Reply & { kind: 'tap' }): void {
  const life = turn.lives.get(itemId);
  if (!life) return;
  const step = TAP_STEPS[tap];
  const outcome = step === 'opened' ? 'desktop' : tap === 'glance' ? 'watch' : life.outcome;
  const seenAt = life.seenAt ?? turn.now;
  turn.update(life, { outcome, seenAt }, hasStep(life, step) ? undefined : step, deviceId);
  if (tap === 'open-on-computer' && turn.now - at <= PROMPTLY) turn.effects.push({ type: 'open', life });
  if (tap !== 'less' || !life.text) return;
  turn.effects.push({ type: 'less-like-this', site: life.site, text: life.text });
  for (const other of turn.where(({ wrist }) => wrist === 'spare' || wrist === 'missed')) {
    if (conversationOf(other) === conversationOf(life)) turn.update(other, { wrist: 'none' });
  }
}

function visit(turn: Turn, site: string): void {
  const { now, memory } = turn;
  const { reactionMs } = turn.world.settings.deadlines;
  const recent = Object.entries(memory.visits).filter(([, at]) => now - at <= reactionMs);
  memory.visits = { ...Object.fromEntries(recent), [site]: now };
  for (const life of turn.where((each) => each.site === site && each.open === 1)) {
    const afterRemoval = life.removedAt !== null && now - life.removedAt <= reactionMs;
    const afterBuzz = life.trail.some(({ name, at }) => name === 'shown' && now - at <= PROMPTLY);
    see(turn, life, 'visited');
    if (life.visitedAt === null) turn.update(life, { visitedAt: now });
    if (canTeach(life) && (afterRemoval || afterBuzz)) turn.update(life, { outcome: 'desktop' });
  }
}

/** Notices where the user has gone since the last step. */
export function followUser(turn: Turn): void {
  const { memory } = turn;
  const { frontSite, away, present } = turn.world.presence;
  const mayHaveTaps = (life: Life): boolean => life.seenAt === null && hasStep(life, 'sent');
  if (memory.away && !away && turn.where(mayHaveTaps).length > 0) turn.effects.push({ type: 'listen' });
  // A page that comes to the front of an empty room is not being visited.
  if (present && frontSite !== memory.frontSite) {
    const leftBehind = (life: Life): boolean => life.site === memory.frontSite && isInPlainSight(life);
    if (!memory.away) for (const life of turn.where(leftBehind)) see(turn, life);
    if (frontSite !== null) visit(turn, frontSite);
    memory.frontSite = frontSite;
  }
  memory.away = away;
}

/** Having its site in front counts as seeing it only once no delivery depends on the answer. */
function isInPlainSight({ seenAt, banner, wrist }: Life): boolean {
  return seenAt === null && banner !== 'held' && banner !== 'owed' && wrist !== 'due' && wrist !== 'sent';
}

function labelIgnored(turn: Turn, life: Life): void {
  if (life.witnessedAt === null || !canTeach(life) || life.banner === 'spared') return;
  const { reactionMs, ignoredMs } = turn.world.settings.deadlines;
  const dismissedAt = hasStep(life, 'dismissed') ? life.removedAt : null;
  // Whoever went to the site while the banner was up did not ignore it.
  if (life.visitedAt !== null && life.visitedAt <= (dismissedAt ?? turn.now)) return;
  const deadline = dismissedAt === null ? life.witnessedAt + ignoredMs : dismissedAt + reactionMs;
  if (!turn.reached(deadline)) return;
  // Minutes that the computer slept through are not minutes of being ignored, so they start again.
  const slept = dismissedAt === null && turn.overslept(deadline);
  turn.update(
    life,
    slept ? { witnessedAt: turn.world.presence.present ? turn.now : null } : { outcome: 'watch' },
  );
  if (slept && turn.world.presence.present) turn.reached(turn.now + ignoredMs);
}

export function settleOutcomes(turn: Turn): void {
  const { present, frontSite } = turn.world.presence;
  for (const before of turn.where(({ open, id }) => open === 1 || turn.changed.has(id))) {
    const witnessed =
      present && before.witnessedAt === null && (before.banner === 'shown' || hasStep(before, 'dismissed'));
    const life = witnessed ? turn.update(before, { witnessedAt: turn.now }) : before;
    labelIgnored(turn, life);
    if (present && life.site === frontSite && isInPlainSight(life)) {
      // Still being present a minute on proves input since it arrived.
      const active = life.context.seenAtOnce && life.visitedAt === life.at;
      if (active || turn.reached(life.at + MINUTE)) see(turn, life);
    }
  }
}
