import { browser } from 'wxt/browser';
import { stack } from '../../shared/sensing/desktop.ts';
import { idleEventMs, recheckDelay } from '../../shared/sensing/recheck.ts';
import {
  contextOf,
  isNews,
  presenceOf,
  type Signals,
  UNENGAGED,
  UNSENSED,
} from '../../shared/sensing/state.ts';
import { currentSettings, onSettingsChanged } from '../storage/settings.ts';
import type { PresenceListener, Sensing } from './contract.ts';
import { readIdleness, tuneIdleEvent } from './idleness.ts';
import { eraseMemory, recall, saveMemory } from './memory.ts';
import { readWindows } from './windows.ts';

const RECHECK_ALARM = 'sensing-recheck';

async function readSignals(): Promise<Signals> {
  const [{ consentedAt, deadlines }, { focusOrder }] = await Promise.all([currentSettings(), recall()]);
  if (consentedAt === null) return UNSENSED;
  const [idleness, windows] = await Promise.all([readIdleness(deadlines.awayMs), readWindows()]);
  return { idleness, engagement: UNENGAGED, input: null, windows: stack(windows, focusOrder) };
}

export function startSensing(listener: PresenceListener): Sensing {
  let queue = Promise.resolve();

  async function observe(): Promise<void> {
    const [{ consentedAt, deadlines }, memory] = await Promise.all([currentSettings(), recall()]);
    if (consentedAt === null) return;
    tuneIdleEvent(deadlines.awayMs);
    const signals = await readSignals();
    const now = Date.now();
    const presence = presenceOf(signals);
    if (isNews(memory.presence, presence)) listener(presence);
    memory.presence = presence;
    memory.focusOrder = signals.windows.map(({ id }) => id);
    const active = signals.idleness.withinMinute && signals.idleness.withinAwayDeadline;
    memory.idleSince = active ? null : (memory.idleSince ?? now - idleEventMs(deadlines.awayMs));
    const delay = recheckDelay(signals, now - (memory.idleSince ?? now), deadlines.awayMs);
    await Promise.all([
      saveMemory(),
      delay === null
        ? browser.alarms.clear(RECHECK_ALARM)
        : browser.alarms.create(RECHECK_ALARM, { when: now + delay }),
    ]);
  }

  function refresh(): void {
    queue = queue.then(observe).catch(console.error);
  }

  async function sense(): Promise<Signals> {
    const signals = await readSignals();
    if (isNews((await recall()).presence, presenceOf(signals))) refresh();
    return signals;
  }

  browser.idle.onStateChanged.addListener(refresh);
  browser.windows.onFocusChanged.addListener(refresh);
  browser.tabs.onActivated.addListener(refresh);
  browser.tabs.onUpdated.addListener((_id, { url }, { active }) => url && active && refresh());
  browser.alarms.onAlarm.addListener(({ name }) => name === RECHECK_ALARM && refresh());
  browser.runtime.onStartup.addListener(refresh);
  browser.runtime.onInstalled.addListener(refresh);
  onSettingsChanged(refresh);

  return {
    async read(site) {
      const signals = await sense();
      return { presence: presenceOf(signals), context: contextOf(signals, site, null) };
    },
    presence: async () => presenceOf(await sense()),
    async forgetSite(site) {
      const { presence } = await recall();
      if (presence?.frontSite === site) await eraseMemory();
    },
    erase: eraseMemory,
  };
}
