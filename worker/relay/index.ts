export { app as default } from './app.ts';
export { Inbox } from './inbox/inbox.ts';
export { Mailbox } from './mailbox.ts';
