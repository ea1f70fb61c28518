export interface Push {
  senderId: string;
  id: string;
  sealed: string;
  topic: string;
  fingerprint: string | undefined;
  sentAt: number;
  expiresAt: number;
  failures: number;
  /** When to try again. Null while the push is only in memory, its sender still waiting for an answer. */
  dueAt: number | null;
}

/** The pushes that have no fate yet. Most get one at the first attempt, and are never stored. */
export class Outbox {
  readonly #sql: SqlStorage;
  readonly #pushes: Set<Push>;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
    const rows = sql.exec<{ push: string }>('SELECT push FROM outbox').toArray();
    this.#pushes = new Set(rows.map((row): Push => JSON.parse(row.push)));
  }

  all(): Push[] {
    return [...this.#pushes];
  }

  of(senderId: string): Push[] {
    return this.all().filter((push) => push.senderId === senderId);
  }

  has(push: Push): boolean {
    return this.#pushes.has(push);
  }

  hold(push: Push): void {
    this.#pushes.add(push);
  }

  store(push: Push, dueAt: number): void {
    push.dueAt = dueAt;
    this.#sql.exec(
      'INSERT OR REPLACE INTO outbox VALUES (?, ?, ?)',
      push.senderId,
      push.id,
      JSON.stringify(push),
    );
  }

  remove(push: Push): void {
    this.#pushes.delete(push);
    if (push.dueAt !== null)
      this.#sql.exec('DELETE FROM outbox WHERE sender = ? AND id = ?', push.senderId, push.id);
  }
}
