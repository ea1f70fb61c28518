import * as v from 'valibot';
import { SECOND } from '../time.ts';

/** A call to the relay that failed. The message is fit to show. */
export class RelayError extends Error {
  /** Null when no answer came, or it came from something else, such as a hotel's sign-in page. */
  readonly status: number | null;

  constructor(message: string, status: number | null) {
    super(message);
    this.status = status;
  }
}

export function failedWith(error: unknown, ...statuses: number[]): boolean {
  return error instanceof RelayError && error.status !== null && statuses.includes(error.status);
}

export interface RelayCall {
  method?: 'PUT' | 'POST' | 'DELETE';
  token?: string;
  body?: unknown;
  timeoutMs?: number;
}

/** For routes that answer 204. */
export const noContent = v.null();

const failureSchema = v.object({ error: v.string() });

/** One request to a route of `wire.ts`, from the computer or the phone. Rejects with a `RelayError`. */
export async function callRelay<Schema extends v.GenericSchema>(
  url: string,
  answerSchema: Schema,
  { method, token, body, timeoutMs = 10 * SECOND }: RelayCall,
): Promise<v.InferOutput<Schema>> {
  const { host } = new URL(url);
  const response = await fetch(url, {
    method,
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    cache: 'no-store',
    credentials: 'omit',
    redirect: 'error',
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(() => {
    throw new RelayError(`The relay at ${host} cannot be reached. Check your connection.`, null);
  });
  const answer: unknown = response.status === 204 ? null : await response.json().catch(() => undefined);
  if (!response.ok && v.is(failureSchema, answer)) throw new RelayError(answer.error, response.status);
  const parsed = v.safeParse(answerSchema, answer);
  if (response.ok && parsed.success) return parsed.output;
  throw new RelayError(`${host} did not answer like a Cufflink relay (status ${response.status}).`, null);
}
