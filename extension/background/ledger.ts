import { emptyState, type Memory, type State } from '../../shared/routing/cycle/state.ts';
import type { Life } from '../../shared/routing/life.ts';
import { commit, loadOpen, readLives } from '../storage/history/store.ts';
import { logFault } from './parts.ts';

/** Rows kept for another try while storage fails. Past it the oldest are given up. */
const MAX_UNSAVED = 2000;

function isMemory(stored: unknown): stored is Memory {
  return (stored as Memory | null | undefined)?.version === emptyState().memory.version;
}

/** The life cycle's state in memory and on disk. It goes on in memory alone while storage fails. */
export class Ledger {
  state: State = emptyState();
  loaded = false;
  private readonly unsaved = new Map<string, Life>();
  private savedMemory = '';

  /** Until this succeeds nothing is written. What happened meanwhile then joins what was stored. */
  async load(): Promise<void> {
    const stored = await loadOpen().catch(logFault('History could not be read.'));
    if (!stored) return;
    const { lives, memory: meanwhile } = this.state;
    const memory = isMemory(stored.memory) ? stored.memory : undefined;
    // Without the record of its push, no receipt can come for a notification.
    const earlier = stored.lives.map(
      (life): Life => (!memory && life.wrist === 'sent' ? { ...life, wrist: 'missed' } : life),
    );
    this.state = {
      lives: new Map([...earlier.map((life) => [life.id, life] as const), ...lives]),
      memory: memory ? { ...memory, pushes: [...memory.pushes, ...meanwhile.pushes] } : meanwhile,
    };
    this.savedMemory = JSON.stringify(memory);
    this.loaded = true;
  }

  /** The state with these notifications in it, also if they have closed. */
  async including(ids: string[]): Promise<State> {
    const closed = ids.filter((id) => !this.state.lives.has(id));
    if (closed.length === 0) return this.state;
    const stored = (await readLives(closed).catch(logFault('History could not be read.'))) ?? [];
    const lives = new Map(this.state.lives);
    for (const life of [...stored, ...closed.flatMap((id) => this.unsaved.get(id) ?? [])]) {
      lives.set(life.id, life);
    }
    return { ...this.state, lives };
  }

  /** False when the state would not survive the worker. */
  async save(state: State, changed: Life[]): Promise<boolean> {
    this.state = state;
    for (const life of changed) this.unsaved.set(life.id, life);
    const memory = JSON.stringify(state.memory);
    if (this.unsaved.size === 0 && memory === this.savedMemory) return true;
    const written =
      this.loaded &&
      (await commit([...this.unsaved.values()], state.memory).then(
        () => true,
        logFault('History could not be written.'),
      ));
    if (!written) {
      for (const id of [...this.unsaved.keys()].slice(0, -MAX_UNSAVED)) this.unsaved.delete(id);
      return false;
    }
    this.unsaved.clear();
    this.savedMemory = memory;
    return true;
  }

  /** For forgetting: rows that never reached the disk must not get there later. */
  async replace(state: State): Promise<void> {
    for (const id of this.unsaved.keys()) if (!state.lives.has(id)) this.unsaved.delete(id);
    await this.save(state, []);
  }
}
