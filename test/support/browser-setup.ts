import { findChrome } from '../../cli/local/find-chrome.ts';

/** Installs a browser, if one is needed, before several test files ask for it at once. */
export default async function setUp(): Promise<void> {
  await findChrome();
}
