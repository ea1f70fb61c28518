import { LISTED_MS, MAX_REMEMBERED } from './channel.ts';
import { command, type Frame, type Frames } from './frames.ts';
import type { Mirror } from './messages.ts';

/**
 * Lets every frame of a site list the persistent notifications that one of them holds.
 * They carry unmasked text, so they stay in the worker's memory and end with it.
 */
export class Mirrors {
  readonly #frames: Frames;
  #held: { site: string; mirror: Mirror }[] = [];

  constructor(frames: Frames) {
    this.#frames = frames;
  }

  async share({ site, documentId }: Frame, mirror: Mirror): Promise<void> {
    this.#held = [...this.#held.slice(1 - MAX_REMEMBERED), { site, mirror }];
    await this.#frames.broadcast(site, { capture: 'mirror', mirror }, documentId);
  }

  welcome(frame: Frame): void {
    this.#held = this.#held.filter(({ mirror }) => mirror.verdict.order > Date.now() - LISTED_MS);
    for (const { site, mirror } of this.#held) {
      if (site === frame.site) void command(frame, { capture: 'mirror', mirror });
    }
  }

  /** Newer frames no longer get these. */
  forget(site: string, matches: (mirror: Mirror) => boolean): void {
    this.#held = this.#held.filter((held) => held.site !== site || !matches(held.mirror));
  }

  /** With no site, erases all. */
  erase(site?: string): void {
    this.#held = this.#held.filter((held) => site !== undefined && held.site !== site);
  }

  /** It has been closed, or has become a real notification. */
  async unlist(site: string, id: string): Promise<void> {
    this.forget(site, ({ verdict }) => verdict.id === id);
    await this.#frames.broadcast(site, { capture: 'unlist', id });
  }
}
