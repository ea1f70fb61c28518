import { browser } from 'wxt/browser';
import { frontWindow } from '../../shared/sensing/desktop.ts';
import { idleEventMs, recheckDelay } from '../../shared/sensing/recheck.ts';
import { isNews, presenceOf, type Signals } from '../../shared/sensing/state.ts';
import { createTurns } from '../common/turns.ts';
import { currentSettings } from '../storage/settings.ts';
import type { PresenceListener } from './contract.ts';
import { recordUsage } from './history/recorder.ts';
import { usageHooks } from './hooks.ts';
import { tuneIdleEvent } from './idleness.ts';
import { eraseMemory, type Memory, recall, saveMemory } from './memory.ts';
import { addPageScripts, removePageScripts } from './page-scripts.ts';
import { readSignals } from './signals.ts';

export const RECHECK_ALARM = 'sensing-recheck';
/** A page that answers later still gets heard, by another look. */
const PATIENCE_MS = 25;
/** The browser polls for its idle event each second, so a user who is back sooner causes none. */
const IDLE_POLL_MS = 1500;

export interface Observer {
  /** Looks at the user afresh. Requests that pile up share one look. */
  refresh(): void;
  /** Runs `task` after what is already queued, so that the history has one writer at a time. */
  inTurn(task: () => Promise<void>): Promise<void>;
}

async function scheduleRecheck(memory: Memory, signals: Signals, awayMs: number, now: number): Promise<void> {
  const active = signals.idleness.withinMinute && signals.idleness.withinAwayDeadline;
  memory.idleSince = active ? null : Math.min(memory.idleSince ?? now, now - idleEventMs(awayMs));
  const delay = recheckDelay(signals, now - (memory.idleSince ?? now), awayMs);
  if (delay === null) await browser.alarms.clear(RECHECK_ALARM);
  else await browser.alarms.create(RECHECK_ALARM, { when: now + delay });
}

export function createObserver(listener: PresenceListener): Observer {
  const turns = createTurns();
  const inTurn: Observer['inTurn'] = (task) => turns('history', task);
  let waiting = false;

  async function observe(): Promise<void> {
    waiting = false;
    const [settings, memory] = await Promise.all([currentSettings(), recall()]);
    if (settings.consentedAt === null) {
      await Promise.all([removePageScripts(), eraseMemory(), browser.alarms.clear(RECHECK_ALARM)]);
      return;
    }
    const { awayMs } = settings.deadlines;
    tuneIdleEvent(awayMs);
    const signals = await readSignals(memory, awayMs, PATIENCE_MS, refresh);
    const now = Date.now();
    const presence = presenceOf(signals);
    const news = isNews(memory.presence, presence);
    memory.presence = presence;
    memory.focusOrder = signals.windows.map(({ id }) => id);
    memory.frontTabId = frontWindow(signals.windows)?.tabId ?? null;
    if (news) {
      listener(presence);
      usageHooks.presenceChanged?.(presence);
      if (!presence.present) setTimeout(refresh, IDLE_POLL_MS);
    }
    // A full disk must not stop presence from being remembered, nor the other way round.
    await Promise.all(
      [
        scheduleRecheck(memory, signals, awayMs, now),
        recordUsage(memory, settings, signals, now),
        memory.scriptsAdded || addPageScripts().then(() => Object.assign(memory, { scriptsAdded: true })),
      ].map((step) => Promise.resolve(step).catch(console.error)),
    );
    await saveMemory();
  }

  function refresh(): void {
    if (waiting) return;
    waiting = true;
    inTurn(observe).catch(console.error);
  }

  return { refresh, inTurn };
}
