import type { Inbox } from './inbox/inbox.ts';
import type { Mailbox } from './mailbox.ts';

export interface Env {
  INBOX: DurableObjectNamespace<Inbox>;
  MAILBOX: DurableObjectNamespace<Mailbox>;
  /** Missing when the Worker was published without its secret. */
  ACCESS_KEY?: string;
}

export interface RelayEnv {
  Bindings: Env;
}
