/** TypeScript's DOM library leaves out what only Chromium ships. */
interface Notification {
  readonly timestamp: number;
}
