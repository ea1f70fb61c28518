import { arrive, noArrivals, senderKeys } from '../../../shared/learning/arrivals.ts';
import { exampleOf, type TrainingRow } from '../../../shared/learning/example.ts';
import type { Label } from '../../../shared/learning/observation.ts';
import { Profile } from '../../../shared/learning/profile.ts';
import { type Effect, type Event, emptyState, type World } from '../../../shared/routing/cycle/state.ts';
import { idsNamedBy, step } from '../../../shared/routing/cycle/step.ts';
import { type Life, lifeId, observationOf } from '../../../shared/routing/life.ts';
import { defaultSettings, type Settings } from '../../../shared/routing/settings.ts';
import { MINUTE } from '../../../shared/time.ts';
import { observation, START } from './simulated-log.ts';

/**
 * A simulated person at the computer, with the product's routing and models and a phone that confirms every push.
 * They can click only a banner that shows, and never answer on the phone.
 */
export class ClosedLoop {
  readonly rows = new Map<string, TrainingRow>();
  private readonly lives = new Map<string, Life>();
  private readonly arrivals = noArrivals();
  private readonly world: World;
  private profile = new Profile();
  private state = emptyState();

  constructor(model: Settings['model']) {
    this.world = {
      now: START,
      offsetAt: () => 0,
      settings: { ...defaultSettings(), quietHours: [], model },
      presence: { state: 'typing', present: true, away: false, sharing: false, frontSite: null },
      deviceIds: ['phone'],
      catchingUp: false,
    };
  }

  /** One notification, the person's response to it, and then `minutes` of nothing. */
  notify(title: string, wanted: boolean, minutes = 15): Life {
    const { now, settings } = this.world;
    const seen = observation({ at: now, title });
    const { site } = seen;
    const keys = senderKeys(site, title);
    const arrival = arrive(this.arrivals, seen, keys.numbered);
    const score = { ...this.profile.score(exampleOf(seen, keys.sender, arrival), settings.model), arrival };
    const id = lifeId(now, '');
    const flags = { silent: false, renotify: false, requireInteraction: false };
    const notice = {
      site,
      title,
      body: id,
      tag: '',
      ...flags,
      source: 'page',
      place: { handle: id },
    } as const;
    this.dispatch({ type: 'arrived', id, notice, hasCode: false, context: seen, score });
    if (this.lives.get(id)?.banner === 'shown')
      this.dispatch({ type: 'banner', id, what: wanted ? 'clicked' : 'dismissed' });
    this.world.now += minutes * MINUTE;
    // Looking through the list of hidden notifications is no label, but lets them close.
    this.dispatch({ type: 'viewed', ids: [id] });
    return this.lives.get(id) as Life;
  }

  correct(id: string, label: Label | null): void {
    this.dispatch({ type: 'corrected', id, label });
  }

  private dispatch(event: Event): void {
    const lives = new Map(this.state.lives);
    for (const id of idsNamedBy(event)) lives.set(id, this.lives.get(id) as Life);
    const { state, changed, effects } = step({ ...this.state, lives }, event, this.world);
    this.state = state;
    for (const life of changed) this.lives.set(life.id, life);
    for (const effect of effects) this.perform(effect);
  }

  private perform(effect: Effect): void {
    if (effect.type === 'send') {
      const pushId = effect.outgoing.message.id;
      const reply = { kind: 'shown', id: pushId, pushId, at: this.world.now } as const;
      this.dispatch({ type: 'heard', deviceId: effect.deviceId, news: { kind: 'reply', reply } });
    }
    if (effect.type !== 'teach' || !effect.life.score) return;
    const { life, lesson } = effect;
    if (this.rows.delete(life.id)) {
      this.profile = new Profile();
      for (const row of this.rows.values()) this.profile.learn(row);
    }
    if (lesson) {
      const { sender, arrival } = effect.life.score;
      const row = { id: life.id, example: exampleOf(observationOf(life, ''), sender, arrival), ...lesson };
      this.rows.set(row.id, row);
      this.profile.learn(row);
    }
    this.dispatch({ type: 'taught', id: life.id, lesson });
  }
}

/**
 * A sender is dismissed `before` times, beside one that is always clicked, and then starts to matter. Gives the
 * number of its notifications up to the first of ten in a row that the model routes to the desktop.
 */
export function notificationsUntilBack(model: Settings['model'], before: number, minutes = 15): number {
  const loop = new ClosedLoop(model);
  const round = (wanted: boolean): Life => {
    loop.notify('Team', true, minutes);
    return loop.notify('Builds', wanted, minutes);
  };
  const last = Array.from({ length: before }, () => round(false)).at(-1);
  if (last?.route === 'desktop') throw new Error('The dismissed sender never moved to the watch.');
  let run = 0;
  for (let count = 1; count <= 200; count++) {
    run = round(true).route === 'desktop' ? run + 1 : 0;
    if (run === 10) return count - 9;
  }
  return Infinity;
}
