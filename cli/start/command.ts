import { Command, InvalidArgumentError } from 'commander';
import type { StartOptions } from './start.ts';

function parsePort(text: string): number {
  const port = Number(text);
  if (!/^\d+$/.test(text) || port < 1 || port > 65535)
    throw new InvalidArgumentError('A port is from 1 to 65535.');
  return port;
}

export const startCommand: Command = new Command('start')
  .description('run the whole product on this computer, with no account and no internet')
  .option('--check', 'send one notification to the desktop and one to the watch; exit 0 only if both arrive')
  .option('--headless', 'open no window')
  .option('--debug-port <port>', 'let other programs drive Chrome through DevTools on 127.0.0.1', parsePort)
  .option('--simulated-history', 'fill Review, Insights and Activity with made-up weeks, marked as simulated')
  .option(
    '--drop-pushes',
    'have the push service lose every push after pairing, to see the desktop take over',
  )
  .action(async (options: StartOptions) => {
    const { start } = await import('./start.ts');
    await start(options);
  });
