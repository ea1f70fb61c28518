import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { RelayEnv } from './env.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { Refusal } from './refusal.ts';
import { inboxRoutes } from './routes/inboxes.ts';
import { pairingRoutes } from './routes/pairing.ts';

export const app = new Hono<RelayEnv>()
  .use(
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: () => new Refusal(413, `The body is larger than ${MAX_BODY_BYTES} bytes.`).toResponse(),
    }),
  )
  .route('/api', pairingRoutes)
  .route('/api/inboxes/:id', inboxRoutes)
  .notFound(() => new Refusal(404, 'The relay has no such route.').toResponse())
  .onError((error) => {
    if (error instanceof Refusal) return error.toResponse();
    // A Durable Object was restarted or overloaded, or the account's daily allowance ran out.
    console.error(error);
    return new Refusal(503, 'The relay could not reach its storage. Try again.').toResponse();
  });
