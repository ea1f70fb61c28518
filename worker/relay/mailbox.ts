import { DurableObject } from 'cloudflare:workers';
import type { Answer, Offer } from '../../shared/protocol/wire.ts';
import type { SenderIdentity } from './inbox/members.ts';
import { ANSWER_GRACE, ANSWER_POLL, CODE_LIFETIME } from './limits.ts';
import { type Outcome, outcomeOf, Refusal, unknownToken } from './refusal.ts';
import { within } from './wait.ts';

const KEY = 'pairing';

interface Pairing {
  version: 1;
  offer: Offer;
  expiresAt: number;
  claimed: boolean;
  answer: Answer | null;
}

/** Where a computer and a phone meet, under a name that both derive from the pairing code. */
export class Mailbox extends DurableObject {
  readonly #answered = Promise.withResolvers<Answer>();

  offer(offer: Offer): Promise<Outcome<void>> {
    return outcomeOf(async () => {
      const existing = this.ctx.storage.kv.get<Pairing>(KEY);
      if (!existing) {
        await this.#keep({
          version: 1,
          offer,
          expiresAt: Date.now() + CODE_LIFETIME,
          claimed: false,
          answer: null,
        });
      } else if (existing.offer.senderTokenHash !== offer.senderTokenHash) {
        throw new Refusal(409, 'This mailbox already holds another offer.');
      }
    });
  }

  claim(): Promise<Outcome<Offer>> {
    return outcomeOf(async () => {
      const pairing = this.#current();
      if (pairing.claimed)
        throw new Refusal(409, 'This code has already been used. Ask the computer for a new one.');
      await this.#keep({ ...pairing, claimed: true, expiresAt: pairing.expiresAt + ANSWER_GRACE });
      return pairing.offer;
    });
  }

  /** Undoes a claim that came to nothing. */
  async release(): Promise<void> {
    const pairing = this.ctx.storage.kv.get<Pairing>(KEY);
    if (pairing?.claimed)
      await this.#keep({ ...pairing, claimed: false, expiresAt: pairing.expiresAt - ANSWER_GRACE });
  }

  /** Only the inbox that won the claim knows the sender's token hash, which is its proof here. */
  answer(sender: SenderIdentity, answer: Answer): Promise<Outcome<void>> {
    return outcomeOf(() => {
      const pairing = this.#current();
      if (!pairing.claimed || pairing.offer.senderTokenHash !== sender.tokenHash) {
        throw new Refusal(403, 'This mailbox belongs to another pairing.');
      }
      if (pairing.answer && pairing.answer.answer !== answer.answer) {
        throw new Refusal(409, 'This pairing has already been answered.');
      }
      this.ctx.storage.kv.put(KEY, { ...pairing, answer });
      this.#answered.resolve(answer);
    });
  }

  awaitAnswer(tokenHash: string): Promise<Outcome<Answer | undefined>> {
    return outcomeOf(() => {
      const pairing = this.#current();
      if (pairing.offer.senderTokenHash !== tokenHash) throw unknownToken();
      return pairing.answer ?? within(ANSWER_POLL, this.#answered.promise);
    });
  }

  override async alarm(): Promise<void> {
    await this.ctx.storage.deleteAll();
  }

  #current(): Pairing {
    const pairing = this.ctx.storage.kv.get<Pairing>(KEY);
    if (!pairing || Date.now() >= pairing.expiresAt)
      throw new Refusal(404, 'This code is wrong or has expired.');
    return pairing;
  }

  #keep(pairing: Pairing): Promise<void> {
    this.ctx.storage.kv.put(KEY, pairing);
    return this.ctx.storage.setAlarm(pairing.expiresAt);
  }
}
