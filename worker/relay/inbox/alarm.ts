/** The object's one alarm. Setting it costs a row, so it is only ever brought forward. */
export class Alarm {
  readonly #storage: DurableObjectStorage;
  #at = Number.POSITIVE_INFINITY;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  async load(): Promise<void> {
    this.#at = (await this.#storage.getAlarm()) ?? Number.POSITIVE_INFINITY;
  }

  ringBy(time: number): void {
    if (time >= this.#at) return;
    this.#at = time;
    // The output gate holds every answer until this is stored.
    void this.#storage.setAlarm(time);
  }

  rang(): void {
    this.#at = Number.POSITIVE_INFINITY;
  }
}
