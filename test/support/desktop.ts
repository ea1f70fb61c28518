import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { until } from '../../cli/local/until.ts';

export interface Banner {
  title: string;
  /** Chrome puts the site's name on the lines before the text. */
  body: string;
  /** The system was asked to make no sound for it. */
  silent: boolean;
}

export interface Desktop {
  /** Puts a program on this desktop. */
  env: NodeJS.ProcessEnv;
  /** Runs a program on it, such as `xdotool`, and returns what it printed. */
  run(command: string, ...args: string[]): Promise<string>;
  /** Every banner that the system was asked to show, in order. */
  banners(): Banner[];
  bannersOnScreen(): Promise<number>;
  /** These act on the banner at the top, as the user's own click. */
  clickBanner(): Promise<void>;
  dismissBanner(): Promise<void>;
  dismissAllBanners(): Promise<void>;
  /** Moves the pointer, which makes the user present. */
  touch(): Promise<void>;
  lock(): Promise<void>;
  unlock(): Promise<void>;
  close(): Promise<void>;
}

const NOTIFY_CALL =
  /member=Notify\n +string ".*?"\n +uint32 \d+\n +string ".*?"\n +string "(.*?)"\n +string "(.*?)"\n +array \[(.*?)\n {3}int32 /gs;

/** A Linux desktop of its own: a display, a window manager, a session bus and a notification server. */
export async function startDesktop(): Promise<Desktop> {
  const env: NodeJS.ProcessEnv = { WAYLAND_DISPLAY: undefined, XDG_SESSION_TYPE: 'x11' };
  const children: ChildProcess[] = [];

  /** Returns a view of what the program has printed so far. */
  async function launch(command: string, ...args: string[]): Promise<() => string> {
    const child = spawn(command, args, {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk) => {
      output += chunk;
    });
    await once(child, 'spawn');
    children.push(child);
    return () => output;
  }

  async function run(command: string, ...args: string[]): Promise<string> {
    const { stdout } = await promisify(execFile)(command, args, { env: { ...process.env, ...env } });
    return stdout.trim();
  }

  const killAll = (): void => {
    for (const child of children) child.kill();
  };
  process.once('exit', killAll);

  const display = await launch(
    'Xvfb',
    '-displayfd',
    '1',
    '-screen',
    '0',
    '1600x1000x24',
    '-nolisten',
    'tcp',
    '-noreset',
  );
  env.DISPLAY = `:${(await until('the display', display)).trim()}`;
  const busConfig = join(import.meta.dirname, 'desktop-bus.conf');
  const bus = await launch('dbus-daemon', '--config-file', busConfig, '--nofork', '--print-address');
  env.DBUS_SESSION_BUS_ADDRESS = (await until('the session bus', bus)).trim();
  const calls = await launch('dbus-monitor', "interface='org.freedesktop.Notifications',member='Notify'");
  const windowManager = await launch('openbox', '--startup', 'echo ready');
  await launch('dunst', '-config', join(import.meta.dirname, 'desktop-dunstrc'));

  const bannersOnScreen = async (): Promise<number> => Number(await run('dunstctl', 'count', 'displayed'));
  await until('the bus monitor', calls);
  await until('the window manager', windowManager);
  await until('the notification server', () =>
    bannersOnScreen().then(
      (count) => count === 0,
      () => false,
    ),
  );

  let nudge = 1;
  async function touch(): Promise<void> {
    nudge = -nudge;
    await run('xdotool', 'mousemove_relative', '--', String(nudge), '0');
  }

  async function onTopBanner(...args: string[]): Promise<void> {
    await until('a banner on the screen', bannersOnScreen);
    await run('dunstctl', ...args);
  }

  return {
    env,
    run,
    banners: () =>
      [...calls().matchAll(NOTIFY_CALL)].map(([, title = '', body = '', hints = '']) => ({
        title,
        body,
        silent: /"suppress-sound"\s+variant\s+boolean true/.test(hints),
      })),
    bannersOnScreen,
    clickBanner: () => onTopBanner('action', '0'),
    dismissBanner: () => onTopBanner('close'),
    dismissAllBanners: async () => void (await run('dunstctl', 'close-all')),
    touch,
    lock: async () => void (await run('xset', 's', 'activate')),
    unlock: () => run('xset', 's', 'reset').then(touch),
    async close() {
      process.off('exit', killAll);
      const running = children.filter((child) => child.exitCode === null && child.signalCode === null);
      killAll();
      await Promise.all(running.map((child) => once(child, 'exit')));
    },
  };
}
