import type { Score } from '../../learning/observation.ts';
import { type Decision, decide, isGlance } from '../decide.ts';
import type { Life, Notice } from '../life.ts';
import { firstMatch } from '../rules.ts';
import { priorityOf } from './admit.ts';
import { burstBefore, hasBudget } from './calm.ts';

import type { Arrival, State, World } from './state.ts';
import { hasStep, type Turn } from './turn.ts';

const COPY_EVERY = 10;
const MAX_COUNTED_SENDERS = 300;
const MAX_PLACES = 10;

/** Whether the page keeps its banner back, and the id under which it reports what happens. */
export interface Verdict {
  id: string;
  hold: boolean;
}

/** The notification that this one repeats. */
export function findOriginal(
  lives: State['lives'],
  { site, title, body }: Notice,
  { now, settings }: Pick<World, 'now' | 'settings'>,
): Life | undefined {
  const recent = ({ at }: Life): boolean => Math.abs(now - at) < settings.deadlines.duplicateMs;
  return [...lives.values()].find(
    (life) => recent(life) && life.site === site && life.text?.title === title && life.text.body === body,
  );
}

function joinOriginal(turn: Turn, original: Life, notice: Notice): Verdict {
  const { id, banner, source } = original;
  const copies = original.copies + 1;
  const fromWorker = notice.source === 'worker';
  if (fromWorker !== (source === 'worker')) {
    // One of the two came from the site's worker, so the desktop has shown this text.
    turn.update(original, { copies, banner: 'shown', receiptDueAt: null });
    return { id, hold: turn.presenting };
  }
  const places = [...original.places, notice.place].slice(0, MAX_PLACES);
  turn.update(original, { copies, places, trail: original.trail.filter(({ name }) => name !== 'withdrawn') });
  return { id, hold: banner === 'held' || banner === 'spared' || turn.presenting };
}

function replaceByTag(turn: Turn, { site, tag }: Notice, displayed: boolean): void {
  if (tag === '') return;
  for (const old of turn.where((life) => life.site === site && life.text?.tag === tag)) {
    // One that is held has had no showing yet, so it keeps its claim to one.
    if (old.banner !== 'shown' || hasStep(old, 'replaced')) continue;
    // Under a hidden successor, the old one may still be on screen and is still news.
    const wrist = old.wrist === 'spare' ? 'none' : old.wrist;
    turn.update(old, displayed ? { banner: 'gone', wrist, receiptDueAt: null } : {}, 'replaced');
  }
}

/** Senders that never repeat would never reach their tenth, so a site's first-timers count as one. */
function glanceKey(site: string, score: Score | null): string {
  return score && !score.firstTime ? score.sender : site;
}

function decideOn(turn: Turn, { notice, hasCode, score }: Arrival): Decision {
  const { now, world, memory } = turn;
  const { settings, presence, deviceIds } = world;
  const { site } = notice;
  const key = glanceKey(site, score);
  const count = (memory.glances.find(([sender]) => sender === key)?.[1] ?? 0) + 1;
  const healthy = deviceIds.some((id) => !memory.health[id]?.trouble);
  const subject = { ...notice, userState: presence.state, at: now, utcOffset: world.offsetAt(now) };
  const decision = decide({
    now,
    settings,
    presence,
    site,
    hasCode,
    requireInteraction: notice.requireInteraction,
    rule: firstMatch(settings.rules, subject),
    score,
    quiet: turn.quiet,
    device: deviceIds.length === 0 ? 'none' : healthy ? 'healthy' : 'troubled',
    canGlance:
      hasBudget(turn, 'glance') || burstBefore(turn, { site, at: now, text: notice, score }) !== undefined,
    copyTurn: count >= COPY_EVERY,
  });
  if (isGlance(decision)) {
    memory.glances = memory.glances.filter(([sender]) => sender !== key).slice(1 - MAX_COUNTED_SENDERS);
    memory.glances.push([key, count % COPY_EVERY]);
  }
  return decision;
}

export function arrive(turn: Turn, arrival: Arrival): Verdict {
  const { id, notice, context, score } = arrival;
  const original = findOriginal(turn.lives, notice, turn.world);
  if (original) return joinOriginal(turn, original, notice);

  const { now, world } = turn;
  const decision = decideOn(turn, arrival);
  const { route, reason } = decision;
  const awaitsReceipt = route === 'watch' && reason !== 'presenting';
  const held = notice.source !== 'worker' && (awaitsReceipt || turn.presenting);
  const byRule = route === 'mute' || route === 'digest';
  const banner = byRule ? 'spared' : held ? 'held' : 'shown';
  replaceByTag(turn, notice, banner === 'shown');
  turn.put({
    id,
    at: now,
    utcOffset: world.offsetAt(now),
    site: notice.site,
    text: { title: notice.title, body: notice.body, tag: notice.tag },
    priority: priorityOf(notice),
    source: notice.source,
    places: [notice.place],
    copies: 1,
    context,
    userState: world.presence.state,
    score,
    ...decision,
    banner,
    receiptDueAt: awaitsReceipt ? now + world.settings.deadlines.receiptMs : null,
    trail: banner === 'shown' ? [{ name: 'desktop', at: now }] : [],
    seenAt: null,
    witnessedAt: null,
    removedAt: null,
    visitedAt: world.presence.frontSite === notice.site ? now : null,
    outcome: null,
    correction: null,
    taught: null,
    open: 1,
  });
  return { id, hold: banner !== 'shown' };
}
