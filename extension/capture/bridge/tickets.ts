import { SECOND } from '../../../shared/time.ts';
import { createThrottle } from '../../common/throttle.ts';
import { type Alert, type Channel, MAX_REMEMBERED, type Order } from '../channel.ts';
import type { BannerEvent } from '../contract.ts';
import { serialiseCopy } from '../copy.ts';
import { BURST, type Mirror, PER_SECOND, type RankedVerdict, type Replacement } from '../messages.ts';
import { ancestors, holdsEverything, report } from './background.ts';

const VERDICT_TIMEOUT_MS = SECOND / 2;
/** A banner that has neither appeared nor failed by then is waiting for its images, and will appear. */
const DISPLAY_TIMEOUT_MS = 1.5 * SECOND;
const REPLACEMENT_NEWS_MS = 200;
const UNRECORDED: RankedVerdict = { id: null, hold: false, order: 0 };

/** What the bridge knows about one notification. The page never learns its id. */
interface Ticket {
  scope: string | null;
  tag: string;
  state: 'waiting' | 'held' | 'released';
  answer: Promise<RankedVerdict>;
  verdict?: RankedVerdict;
  replaced?: boolean;
  reported: Set<BannerEvent | 'held'>;
}

/** The notifications that one document has raised, from verdict to outcome. */
export class Tickets {
  readonly #hook: Channel<Order, unknown>;
  readonly #tickets = new Map<string, Ticket>();
  readonly #displays = new Map<string, (shown: boolean) => void>();
  readonly #admit = createThrottle(BURST, PER_SECOND);
  #unanswered = 0;
  #holding = false;

  constructor(hook: Channel<Order, unknown>) {
    this.#hook = hook;
  }

  /** False when the page is raising too many, and must show this one itself. */
  raise(key: string, scope: string | null, alert: Alert): boolean {
    const { tag } = alert;
    if (this.#tickets.has(key) || this.#unanswered >= BURST || !this.#admit(performance.now())) {
      // An older one with this tag must not reach the desktop afterwards and replace it.
      for (const [olderKey, older] of this.#withTag(scope, tag)) {
        older.replaced = true;
        this.#release(olderKey, older);
        if (older.state === 'held') this.#hook.send({ type: 'replace', key: olderKey });
      }
      return false;
    }
    this.#unanswered++;
    const answer = report<RankedVerdict>({
      capture: 'raised',
      key,
      scope,
      alert,
      ancestors: ancestors(),
    }).then((verdict) => verdict ?? UNRECORDED);
    const ticket: Ticket = { scope, tag, state: 'waiting', answer, reported: new Set() };
    this.#remember(key, ticket);
    this.#releaseIfLate(key, ticket);
    void answer.then((verdict) => {
      this.#unanswered--;
      if (verdict !== UNRECORDED) this.#obey(key, ticket, verdict);
      else void this.#releaseUnlessHolding(key, ticket);
    });
    return true;
  }

  /** Each kind of event counts once per notification, so a page cannot flood the history with them. */
  happened(key: string, event: BannerEvent): void {
    const ticket = this.#tickets.get(key);
    if (!ticket || ticket.reported.has(event)) return;
    ticket.reported.add(event);
    const send = async (): Promise<void> => {
      const { id } = await ticket.answer;
      const removal = event === 'dismissed' || event === 'closed';
      if (id && !(removal && ticket.replaced)) await report({ capture: 'happened', id, event });
    };
    // The browser fires the same event when another tab takes the tag, and word of that may be on its way.
    if (event === 'dismissed' && ticket.tag) setTimeout(send, REPLACEMENT_NEWS_MS);
    else void send();
  }

  /** Passes a held persistent notification on to the site's other frames. */
  share(key: string, original: unknown): void {
    const ticket = this.#tickets.get(key);
    if (!ticket?.verdict?.hold || ticket.scope === null || ticket.reported.has('held')) return;
    ticket.reported.add('held');
    const { scope, tag, verdict } = ticket;
    const copy = serialiseCopy(original);
    if (copy !== null) void report({ capture: 'held', mirror: { scope, tag, verdict, copy } });
  }

  adopt({ scope, tag, verdict, copy }: Mirror): void {
    if (this.#withId(verdict.id).length > 0) return;
    const key = `m${verdict.order}`;
    const answer = Promise.resolve(verdict);
    this.#remember(key, { scope, tag, state: 'held', answer, verdict, reported: new Set(['held']) });
    this.#hook.send({ type: 'hold', key, copy: JSON.parse(copy) });
  }

  unlist(id: string): void {
    for (const [key, { state }] of this.#withId(id))
      if (state === 'held') this.#hook.send({ type: 'replace', key });
  }

  displayed(key: string, shown: boolean): void {
    this.#displays.get(key)?.(shown);
  }

  async show(key: string, id: string): Promise<boolean> {
    // The ticket is missing when an earlier version of the bridge took the notification.
    const answer = Promise.resolve({ ...UNRECORDED, id });
    const ticket: Ticket = this.#tickets.get(key) ?? {
      scope: null,
      tag: '',
      state: 'held',
      answer,
      reported: new Set(),
    };
    this.#remember(key, ticket);
    // A replaced one comes back without its tag, as a banner that the user can dismiss.
    if (ticket.state === 'held') ticket.replaced = false;
    ticket.state = 'released';
    const { promise, resolve } = Promise.withResolvers<boolean>();
    this.#displays.set(key, resolve);
    setTimeout(resolve, DISPLAY_TIMEOUT_MS, true);
    const shown = this.#hook.send({ type: 'show', key }) && (await promise);
    this.#displays.delete(key);
    return shown;
  }

  /** Does for a held notification, old or new, what the browser does when a tag is used again. */
  replace({ scope, tag, verdict: newer }: Omit<Replacement, 'capture'>): void {
    for (const [key, ticket] of this.#withTag(scope, tag)) {
      const { state, verdict } = ticket;
      if (!verdict || verdict.order >= newer.order) continue;
      // A banner stays when its successor is a held duplicate: it is the only copy on the desktop.
      if (state === 'released' && newer.hold && verdict.id === newer.id) continue;
      ticket.replaced = true;
      // Between two real banners the browser does it, and closing the old one could close the new.
      if (state === 'held' || newer.hold) this.#hook.send({ type: 'replace', key });
    }
  }

  /** For a page that is going away, and cannot wait for verdicts. */
  releaseAll(): void {
    if (this.#holding) return;
    for (const [key, ticket] of this.#tickets) this.#release(key, ticket);
  }

  #remember(key: string, ticket: Ticket): void {
    this.#tickets.set(key, ticket);
    const [oldest] = this.#tickets;
    if (!oldest || this.#tickets.size <= MAX_REMEMBERED) return;
    this.#release(...oldest);
    this.#tickets.delete(oldest[0]);
  }

  #withTag(scope: string | null, tag: string): [string, Ticket][] {
    return tag ? [...this.#tickets].filter(([, ticket]) => ticket.scope === scope && ticket.tag === tag) : [];
  }

  #withId(id: string | null): [string, Ticket][] {
    return [...this.#tickets].filter(([, { scope, verdict }]) => scope !== null && verdict?.id === id);
  }

  #obey(key: string, ticket: Ticket, verdict: RankedVerdict): void {
    ticket.verdict = verdict;
    if (ticket.state === 'released') {
      if (verdict.hold) this.happened(key, 'shown');
      return;
    }
    this.replace({ scope: ticket.scope, tag: ticket.tag, verdict });
    if (!verdict.hold) {
      this.#release(key, ticket);
      return;
    }
    ticket.state = 'held';
    this.#hook.send({ type: 'hold', key });
  }

  #release(key: string, ticket: Ticket): void {
    if (ticket.state !== 'waiting') return;
    ticket.state = 'released';
    this.#hook.send({ type: 'show', key });
  }

  #releaseIfLate(key: string, ticket: Ticket): void {
    setTimeout(async () => {
      if (ticket.state === 'waiting') await this.#releaseUnlessHolding(key, ticket);
      if (ticket.state === 'waiting') this.#releaseIfLate(key, ticket);
    }, VERDICT_TIMEOUT_MS);
  }

  async #releaseUnlessHolding(key: string, ticket: Ticket): Promise<void> {
    this.#holding = await holdsEverything();
    if (!this.#holding) this.#release(key, ticket);
  }
}
