import type { Page } from 'puppeteer-core';

export interface Displayed {
  origin: string;
  title: string;
  body: string;
  tag: string;
  at: number;
}

/**
 * A growing list of what service workers' registrations have displayed, from Chrome's own record.
 * It keeps no worker awake and needs no tab of the site: `page` is any page that stays open.
 */
export async function recordDisplayed(page: Page, log: Displayed[] = []): Promise<Displayed[]> {
  const session = await page.createCDPSession();
  const service = 'notifications';
  session.on('BackgroundService.backgroundServiceEventReceived', ({ backgroundServiceEvent: event }) => {
    if (event.eventName !== 'Notification displayed') return;
    const { Title = '', Body = '' } = Object.fromEntries(
      event.eventMetadata.map(({ key, value }) => [key, value]),
    );
    const origin = event.origin.replace(/\/$/, '');
    log.push({ origin, title: Title, body: Body, tag: event.instanceId, at: event.timestamp * 1000 });
  });
  await session.send('BackgroundService.clearEvents', { service });
  await session.send('BackgroundService.setRecording', { service, shouldRecord: true });
  await session.send('BackgroundService.startObserving', { service });
  return log;
}
