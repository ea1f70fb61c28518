import { FINGERPRINT_LIFETIME, YIELD_WAIT } from '../limits.ts';
import type { Members } from './members.ts';

/** Which computer has just pushed or shown which notification. With one computer, nothing is stored. */
export class Fingerprints {
  readonly #sql: SqlStorage;
  readonly #members: Members;

  constructor(sql: SqlStorage, members: Members) {
    this.#sql = sql;
    this.#members = members;
  }

  get isShared(): boolean {
    return this.#members.senders.length > 1;
  }

  note(senderId: string, fingerprint: string): void {
    if (!this.isShared) return;
    this.#sql.exec('INSERT OR REPLACE INTO fingerprints VALUES (?, ?, ?)', fingerprint, senderId, Date.now());
  }

  /** False when the computer gave way to another, which leaves no fingerprint of its own. */
  async claim(senderId: string, fingerprint: string, yields: boolean): Promise<boolean> {
    if (yields && this.isShared) {
      const askedAt = Date.now();
      await scheduler.wait(YIELD_WAIT);
      if (this.givenByAnother(senderId, fingerprint, askedAt)) return false;
    }
    this.note(senderId, fingerprint);
    return true;
  }

  forget(senderId: string, fingerprint: string): void {
    this.#sql.exec('DELETE FROM fingerprints WHERE fingerprint = ? AND sender = ?', fingerprint, senderId);
  }

  /** Whether another computer gave this fingerprint shortly before `time`, or since. */
  givenByAnother(senderId: string, fingerprint: string, time: number): boolean {
    if (!this.isShared) return false;
    const query = 'SELECT 1 FROM fingerprints WHERE fingerprint = ? AND sender != ? AND at > ?';
    return this.#sql.exec(query, fingerprint, senderId, time - FINGERPRINT_LIFETIME).toArray().length > 0;
  }

  dropSender(senderId: string): void {
    this.#sql.exec('DELETE FROM fingerprints WHERE sender = ?', senderId);
  }

  sweep(): void {
    this.#sql.exec('DELETE FROM fingerprints WHERE at <= ?', Date.now() - FINGERPRINT_LIFETIME);
  }
}
