import { frontWindow, stack } from '../../shared/sensing/desktop.ts';
import type { Signals } from '../../shared/sensing/state.ts';
import { within } from '../common/within.ts';
import { askInput, confirmEngagement, engagementOf, lastInput } from './frames.ts';
import { readIdleness } from './idleness.ts';
import type { Memory } from './memory.ts';
import { readWindows } from './windows.ts';

/**
 * Asks the browser and the pages all at once. A busy page gets `patienceMs` to answer; `onChange` is
 * called when an answer, in time or not, shows that a call, a share or a video has changed.
 */
export async function readSignals(
  memory: Memory,
  awayMs: number,
  patienceMs: number,
  onChange: () => void,
): Promise<Signals> {
  const pages = Promise.all([
    memory.frontTabId !== null && askInput(memory.frontTabId),
    confirmEngagement(memory, onChange),
  ]);
  const [idleness, windows] = await Promise.all([
    readIdleness(awayMs),
    readWindows(),
    within(patienceMs, pages),
  ]);
  return {
    idleness,
    engagement: engagementOf(memory),
    input: lastInput(frontWindow(windows)?.tabId),
    windows: stack(windows, memory.focusOrder),
  };
}
