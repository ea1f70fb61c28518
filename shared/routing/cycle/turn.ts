import { MINUTE } from '../../time.ts';
import type { Life, StepName } from '../life.ts';
import { inSchedule } from '../schedule.ts';
import { isPresenting } from '../settings.ts';
import type { Effect, Memory, State, World } from './state.ts';

/** The working copy of one step. The state it starts from is never changed. */
export class Turn {
  readonly world: World;
  readonly now: number;
  readonly quiet: boolean;
  readonly presenting: boolean;
  readonly memory: Memory;
  readonly lives: Map<string, Life>;
  readonly changed = new Set<string>();
  readonly effects: Effect[] = [];
  wakeAt: number | null = null;

  constructor(state: State, world: World) {
    const { now, settings } = world;
    this.world = world;
    this.now = now;
    this.quiet = inSchedule(settings.quietHours, now, world.offsetAt(now));
    this.presenting = world.presence.sharing || isPresenting(settings, now);
    this.memory = structuredClone(state.memory);
    this.lives = new Map(state.lives);
  }

  where(test: (life: Life) => boolean): Life[] {
    return [...this.lives.values()].filter(test);
  }

  named(ids: string[]): Life[] {
    return ids.flatMap((id) => this.lives.get(id) ?? []);
  }

  put(life: Life): Life {
    this.lives.set(life.id, life);
    this.changed.add(life.id);
    return life;
  }

  /** Changes the current version of a life, so callers may hold an older one. */
  update(life: Life, changes: Partial<Life>, step?: StepName, deviceId?: string): Life {
    const current = this.lives.get(life.id) ?? life;
    const trail = step
      ? [...current.trail, { name: step, at: this.now, ...(deviceId && { deviceId }) }]
      : current.trail;
    return this.put({ ...current, trail, ...changes });
  }

  /** Every deadline passes through here, so none can be checked without being woken for. */
  reached(deadline: number): boolean {
    if (deadline <= this.now) return true;
    this.wakeAt = Math.min(this.wakeAt ?? deadline, deadline);
    return false;
  }

  /** Alarms run up to half a minute late. Much later than that, the computer was asleep. */
  overslept(deadline: number): boolean {
    return this.now - deadline >= MINUTE;
  }
}

export function hasStep(life: Life, name: StepName): boolean {
  return life.trail.some((step) => step.name === name);
}
