import { DAY, HOUR, MINUTE, SECOND } from '../../../shared/time.ts';
import type { Outputs, Policy, Surroundings } from './policies.ts';
import type { Doing, Message, Week } from './week.ts';

const WORK_SITE = 'https://docs.example';
const AT_SCREEN: Doing[] = ['desk', 'call', 'sharing', 'native-call'];
const VISIT_LASTS = 45 * SECOND;

export interface Tally {
  notifications: number;
  buzzes: number;
  silentUpdates: number;
  /** Banners that appeared in front of the user and were not wanted. */
  needlessBanners: number;
  /** Wanted, and unseen for over five minutes. */
  late: number;
  /** Of those, the ones that were merged silently into a burst whose buzz the user had felt. */
  lateInBurst: number;
  /** Urgent, and on neither the wrist nor a screen that the user was at when it arrived. */
  urgentDelayed: number;
}

/**
 * The same simulated user lives the weeks under any policy. They see a banner when at the screen, a buzz
 * while awake (07:00 to 23:00, or if it is urgent), all that waits on the desktop when they come back, and
 * all from a site when they visit it. A silent update, or an item only counted in a summary, shows them nothing.
 */
export function live(weeks: Week[], createPolicy: (outputs: Outputs) => Policy): Tally[] {
  const agenda: { at: number; act: () => void }[] = [];
  const plan = (at: number, act: () => void): void => {
    agenda.splice(agenda.findLastIndex((entry) => entry.at > at) + 1, 0, { at, act });
  };
  const seenAt = new Map<Message, number>();
  const unseen = new Set<Message>();
  const banners = new Set<Message>();
  const merged = new Set<Message>();
  const needless = new Set<Message>();
  const pushes: { at: number; silent: boolean }[] = [];
  let now = 0;
  let spell = { at: 0, doing: 'locked' as Doing };
  let visit = { site: WORK_SITE, until: 0 };

  function surroundings(): Surroundings {
    const { doing } = spell;
    const idleMs = doing === 'desk' ? 0 : now - spell.at;
    const inCall = doing === 'call' || doing === 'sharing';
    const away = doing === 'locked' || (!inCall && idleMs >= 5 * MINUTE);
    const unengaged = away ? 'away' : doing === 'desk' ? 'typing' : 'still';
    const front = doing === 'desk' && now < visit.until ? visit.site : WORK_SITE;
    return {
      state: inCall || doing === 'locked' ? doing : unengaged,
      present: doing !== 'locked' && idleMs < MINUTE,
      away,
      sharing: doing === 'sharing',
      frontSite: doing === 'native-call' ? null : front,
      idleMs,
    };
  }

  const sync = (): void => policy.advance?.(now, surroundings());

  function see(message: Message): void {
    if (unseen.delete(message)) seenAt.set(message, now);
  }

  function goTo(site: string): void {
    if (spell.doing !== 'desk') return;
    visit = { site, until: now + VISIT_LASTS };
    plan(visit.until, sync);
    for (const message of unseen) if (message.site === site) see(message);
    sync();
  }

  function react(message: Message): void {
    if (spell.doing !== 'desk' || !banners.delete(message)) return;
    if (message.wanted) {
      policy.banner?.(message, 'clicked');
      goTo(message.site);
    } else if (message.whim < 0.5) {
      policy.banner?.(message, 'dismissed');
    }
  }

  const soon = (message: Message): number => now + (3 + 30 * message.whim) * SECOND;

  const policy: Policy = createPolicy({
    banner(message) {
      banners.add(message);
      if (!AT_SCREEN.includes(spell.doing)) return;
      see(message);
      if (!message.wanted) needless.add(message);
      plan(soon(message), () => react(message));
    },
    push(messages, at, silent) {
      pushes.push({ at, silent });
      if (silent) for (const message of messages) merged.add(message);
      const hour = (at % DAY) / HOUR;
      for (const message of silent ? [] : messages) {
        if (!message.urgent && (hour < 7 || hour >= 23)) continue;
        if (message.wanted && unseen.has(message)) plan(soon(message), () => goTo(message.site));
        see(message);
      }
    },
  });

  for (const { spells, messages, checks } of weeks) {
    for (const next of spells) {
      plan(next.at, () => {
        if (next.doing !== spell.doing) spell = next;
        sync();
        for (const message of spell.doing === 'desk' ? banners : []) {
          see(message);
          plan(soon(message), () => react(message));
        }
      });
      for (const idle of [MINUTE, 5 * MINUTE]) plan(next.at + idle, sync);
    }
    for (const { at, site } of checks) plan(at, () => goTo(site));
    for (const message of messages) {
      plan(message.at, () => {
        unseen.add(message);
        sync();
        policy.arrive(message, surroundings());
        if (surroundings().frontSite === message.site) see(message);
      });
    }
  }

  for (let next = agenda.at(-1); next; next = agenda.at(-1)) {
    now = Math.min(next.at, policy.wakeAt?.() ?? next.at);
    if (now < next.at) sync();
    else agenda.pop()?.act();
  }

  return weeks.map(({ spells, messages }) => {
    const start = spells[0]?.at ?? 0;
    const own = pushes.filter(({ at }) => at >= start && at < start + 7 * DAY);
    const wait = (message: Message): number => (seenAt.get(message) ?? Infinity) - message.at;
    const late = messages.filter((message) => message.wanted && wait(message) > 5 * MINUTE);
    return {
      notifications: messages.length,
      buzzes: own.filter(({ silent }) => !silent).length,
      silentUpdates: own.filter(({ silent }) => silent).length,
      needlessBanners: messages.filter((message) => needless.has(message)).length,
      late: late.length,
      lateInBurst: late.filter((message) => merged.has(message)).length,
      urgentDelayed: messages.filter((message) => message.urgent && wait(message) > 0).length,
    };
  });
}
