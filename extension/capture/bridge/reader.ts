import { MINUTE, SECOND } from '../../../shared/time.ts';
import { isConnected } from '../../common/content-api.ts';
import { ancestors, report } from './background.ts';
import { type Listed, list, readingOf } from './registrations.ts';

/**
 * Chrome forgets a notification that is listed in the instant between being stored and being
 * displayed, and its click then goes nowhere. So we look seldom, and never while a page shows one.
 */
const LEADER_PAUSE_MS = 2 * SECOND;
const MAX_LOOK_AWAY_MS = 10 * SECOND;
/** Nothing reports a crashed tab, so the others look now and then, and take over if there is news. */
const STANDBY_PAUSE_MS = MINUTE;
const REGISTRATIONS_LIFE_MS = 30 * SECOND;
/** What was on the desktop this long before we first looked is not news. */
const LOOK_BACK_MS = 2 * MINUTE;

function signatureOf(listed: Listed[]): string {
  return listed
    .map(({ notification: { timestamp, tag, title, body } }) => [timestamp, tag, title, body])
    .join();
}

/**
 * Watches what the site's service workers have on the desktop, and reports only changes, so the
 * background sleeps meanwhile. The background picks one frame of each site to lead.
 */
export class Reader {
  #enabled: boolean | undefined;
  #enlisted = false;
  #lookedAt = 0;
  #leading = false;
  #busy = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #registrations: readonly ServiceWorkerRegistration[] = [];
  #registrationsAt = 0;
  #signature: string | undefined;
  #prints: Set<string> | undefined;

  constructor() {
    addEventListener('pagehide', () => this.#resign());
    addEventListener('pageshow', ({ persisted }) => persisted && this.#volunteer());
    document.addEventListener('freeze', () => this.#resign());
    document.addEventListener('resume', () => this.#volunteer());
  }

  enable(enabled: boolean): void {
    if (enabled === this.#enabled) return;
    if (!enabled) this.#resign();
    this.#enabled = enabled;
    void this.#volunteer();
  }

  /** False when this frame cannot read. */
  lead(leading: boolean): boolean {
    if (leading === this.#leading) return this.#enabled === true;
    this.#leading = leading && this.#enabled === true;
    // A leader is dismissed only for answering late, and must then apply again.
    this.#enlisted = leading;
    this.#signature = undefined;
    this.#prints = undefined;
    this.#schedule(0);
    return this.#enabled === true;
  }

  /** A page of the site is about to show a persistent notification. */
  lookAway(): void {
    if (this.#leading && Date.now() - this.#lookedAt < MAX_LOOK_AWAY_MS) this.#schedule(LEADER_PAUSE_MS);
  }

  async #volunteer(): Promise<void> {
    this.#schedule(STANDBY_PAUSE_MS);
    if (!this.#enabled) return;
    const recorded = await report<boolean>({ capture: 'volunteer', ancestors: ancestors() });
    this.#enlisted = recorded === true;
    if (recorded === false) clearTimeout(this.#timer);
  }

  #resign(): void {
    this.#leading = false;
    if (this.#enabled) void report({ capture: 'resign' });
  }

  #schedule(delay: number): void {
    clearTimeout(this.#timer);
    if (this.#enabled && isConnected()) this.#timer = setTimeout(() => this.#tick(), delay);
  }

  // The next timer is set after an await. Chrome slows timers that set each other to one a minute.
  async #tick(): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    // A registration can be removed while it is read. The next look finds the rest.
    await this.#look().catch(() => {
      this.#registrations = [];
    });
    this.#busy = false;
    this.#schedule(this.#leading ? LEADER_PAUSE_MS : STANDBY_PAUSE_MS);
  }

  async #look(): Promise<void> {
    if (!this.#registrations.length || performance.now() - this.#registrationsAt > REGISTRATIONS_LIFE_MS) {
      this.#registrationsAt = performance.now();
      this.#registrations = await navigator.serviceWorker.getRegistrations();
    }
    this.#lookedAt = Date.now();
    const listed = await list(this.#registrations);
    const signature = signatureOf(listed);
    if (signature === this.#signature && this.#enlisted) return;
    if (!this.#leading) {
      if (listed.length > 0 || !this.#enlisted) void this.#volunteer();
      this.#signature = signature;
      return;
    }
    const reading = await readingOf(listed, Date.now() - LOOK_BACK_MS, this.#prints);
    if (!(await report({ capture: 'read', ...reading }))) return;
    this.#signature = signature;
    this.#prints = new Set(reading.prints);
  }
}
