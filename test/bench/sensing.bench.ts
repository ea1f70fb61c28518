import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { POINTER_SAMPLE_MS } from '../../shared/sensing/pointer.ts';
import { DAY } from '../../shared/time.ts';
import { exportedUsage, seedSpans, sensingIsOn } from '../support/sensing.ts';
import { startWorld, until, type World } from '../support/world.ts';

interface TraceEvent {
  name: string;
  /** Microseconds of the thread's own time. */
  tdur?: number;
  args?: object;
}

const MOVING_MS = 10_000;
const IDLE_MS = 3000;
const TIMES = ['devtools.timeline'];
const STACKS = [...TIMES, 'disabled-by-default-devtools.timeline.stack'];

const pageOf = (rows: number): string => `<!doctype html><body>
  ${'<p><a href="#">A link</a> and some text that fills the row</p>'.repeat(rows)}`;
/** Dirties the layout just before the sensor's listener runs, so that a careless reader would force one. */
const FIDGET = `onpointerover = () => { document.links[0].style.marginLeft = Math.random() * 9 + 'px'; }`;

/** The trace events that the sensor caused while `act` ran. */
async function traceSensor(
  page: Page,
  act: () => Promise<unknown>,
  categories = STACKS,
): Promise<TraceEvent[]> {
  await page.tracing.start({ categories });
  await act();
  const trace: { traceEvents: TraceEvent[] } = JSON.parse(
    new TextDecoder().decode(await page.tracing.stop()),
  );
  return trace.traceEvents.filter(({ args }) => JSON.stringify(args ?? {}).includes('/sensor.js'));
}

async function moveAbout(page: Page): Promise<void> {
  for (const start = Date.now(); Date.now() - start < MOVING_MS; ) {
    const angle = Date.now() / 300;
    await page.mouse.move(200 + 180 * Math.cos(angle), 300 + 250 * Math.sin(angle));
  }
}

const named = (events: TraceEvent[], name: string): TraceEvent[] =>
  events.filter((each) => each.name === name);

async function timeHistory(world: World, count: number): Promise<void> {
  const now = Date.now();
  const length = Math.floor((89 * DAY) / count);
  const spans = Array.from({ length: count }, (_, index) => {
    const start = now - (count - index) * length;
    return { app: `https://site-${index % 200}.example`, start, end: start + length };
  });
  const settings = await world.open(world.extension.url('options.html#/settings'));
  await seedSpans(world, spans);
  console.log(`A simulated usage history of ${count} spans:`);
  const jobs = {
    export: () => exportedUsage(settings),
    'forget a site': () => world.extension.call('background', 'forgetSite', 'https://site-7.example'),
    erase: () => world.extension.call('usage-history', 'erase'),
  };
  for (const [name, job] of Object.entries(jobs)) {
    const start = performance.now();
    await job();
    console.log(`  ${Math.round(performance.now() - start)} ms to ${name}`);
  }
  await settings.close();
}

export async function run(): Promise<void> {
  const world = await startWorld();
  try {
    await sensingIsOn(world);
    for (const rows of [20, 5000]) {
      const page = await world.open((await world.site({ '/': pageOf(rows) })).origin);
      await until('the worker to sleep', () => !world.background.isRunning(), 60_000);
      const moving = await traceSensor(page, () => moveAbout(page), TIMES);
      const calls = named(moving, 'FunctionCall').map(({ tdur = 0 }) => tdur / 1000);
      const samples = calls.toSorted((a, b) => b - a).slice(0, MOVING_MS / POINTER_SAMPLE_MS);
      const mean = (times: number[]): string => (times.reduce((a, b) => a + b) / times.length).toFixed(3);
      await page.evaluate(FIDGET);
      const fidgeting = await traceSensor(page, () => moveAbout(page));
      const woke = world.background.isRunning();
      const idle = await traceSensor(page, () => sleep(IDLE_MS));
      await world.extension.page.bringToFront();
      await until('the tab to be hidden', () => page.evaluate(() => document.hidden));
      const hidden = await traceSensor(page, () => sleep(IDLE_MS));
      console.log(`A page of ${rows} rows, CPU time under tracing:`);
      console.log(`  ${mean(calls)} ms per pointer event (${calls.length})`);
      console.log(
        `  ${mean(samples)} ms per sample, taken as the dearest ${samples.length} events (target: 0.1)`,
      );
      console.log(
        `  ${named(fidgeting, 'Layout').length} forced layouts; worker woken: ${woke ? 'yes' : 'no'}`,
      );
      console.log(`  ${idle.length} calls or timers while idle, ${hidden.length} while hidden`);
      await page.close();
    }
    for (const count of [1000, 50_000]) await timeHistory(world, count);
  } finally {
    await world.close();
  }
}
