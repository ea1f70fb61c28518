import type { PushFate } from '../../../shared/protocol/messages.ts';
import { FATE_LIFETIME } from '../limits.ts';

/** What became of recent pushes, so that a repeated send gets the same answer and pushes nothing. */
export class Fates {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  get isEmpty(): boolean {
    return this.#sql.exec('SELECT 1 FROM fates LIMIT 1').toArray().length === 0;
  }

  get(senderId: string, pushId: string): PushFate | undefined {
    const query = 'SELECT fate FROM fates WHERE sender = ? AND id = ?';
    return this.#sql.exec<{ fate: PushFate }>(query, senderId, pushId).toArray()[0]?.fate;
  }

  set(senderId: string, pushId: string, fate: PushFate): void {
    this.#sql.exec('INSERT OR REPLACE INTO fates VALUES (?, ?, ?, ?)', senderId, pushId, fate, Date.now());
  }

  dropSender(senderId: string): void {
    this.#sql.exec('DELETE FROM fates WHERE sender = ?', senderId);
  }

  sweep(): void {
    this.#sql.exec('DELETE FROM fates WHERE at <= ?', Date.now() - FATE_LIFETIME);
  }
}
