import { DAY, SECOND } from '../../../shared/time.ts';
import { comeBack, goAway } from '../../support/presence.ts';
import { decisionFor, seedSpans, sensingIsOn } from '../../support/sensing.ts';
import { simulatedStays } from '../../support/usage.ts';
import { publishedRanking, storedModels } from '../../support/usage-models.ts';
import { startWorld, until } from '../../support/world.ts';
import { print } from './accuracy.ts';

const DAYS = 89;
const WAKES = 10;

/** A timer that is due waits for whatever the worker is doing, as a notification would. */
const WATCH_DELAYS = `{
  self.delays = [];
  const watch = () => {
    const due = performance.now() + 5;
    self.watching = setTimeout(() => watch(delays.push(performance.now() - due)), 5);
  };
  watch();
}`;

/** The extension with a full, simulated history of a person who switches every minute among 300 sites. */
export async function inBrowser(): Promise<void> {
  const world = await startWorld();
  try {
    const [chat, mail] = await Promise.all([world.site(), world.site()]);
    await sensingIsOn(world);
    const sender = await world.open(chat.origin);
    await world.open(mail.origin);
    const stays = simulatedStays({
      days: DAYS,
      from: Date.now() - DAYS * DAY,
      sites: 300,
      meanStayMs: 60 * SECOND,
    });
    const named = new Map([
      ['https://site0.example', chat.origin],
      ['https://site1.example', mail.origin],
    ]);
    await seedSpans(
      world,
      stays.map((stay) => ({ ...stay, app: named.get(stay.app) ?? stay.app })),
    );

    await comeBack(world.computer.browser);
    await world.background.evaluate(WATCH_DELAYS);
    const began = performance.now();
    await goAway(world.computer.browser);
    await until('training', async () => (await storedModels(world)).hours, 120 * SECOND);
    const seconds = (performance.now() - began) / SECOND;
    const delays = await world.background.evaluate<number[], []>('clearTimeout(watching), delays');
    delays.sort((a, b) => a - b);
    await comeBack(world.computer.browser);

    await until('a ranking', async () => (await publishedRanking(world)).includes(chat.origin));
    let ranked = 0;
    for (let wake = 0; wake < WAKES; wake++) {
      await world.background.stop();
      if ((await decisionFor(world, sender)).context.nextRank !== null) ranked++;
    }
    const quantiles = [0.5, 0.99, 1].map((q) => delays[Math.floor(q * (delays.length - 1))]?.toFixed(1));
    print(
      `In the browser, with ${stays.length} simulated spans`,
      ['measure', 'value'],
      [
        ['training all three models, s', seconds.toFixed(1)],
        ["the worker's delay meanwhile: median / 99% / worst, ms", quantiles.join(' / ')],
        ['notifications that woke the worker and got a rank', `${ranked} of ${WAKES}`],
      ],
    );
  } finally {
    await world.close();
  }
}
