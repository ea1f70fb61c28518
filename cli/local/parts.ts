interface Part {
  close(): Promise<void>;
}

/** Servers and browsers that end together, even when some are still starting or failed to. */
export class Parts {
  readonly #parts: Promise<Part>[] = [];

  own<Owned extends Part>(starting: Promise<Owned>): Promise<Owned> {
    this.#parts.push(starting);
    return starting;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#parts.splice(0).map(async (part) => (await part).close()));
  }
}
