import type { VNode } from 'preact';
import { inSchedule } from '../../../shared/routing/schedule.ts';
import { isPaused, isPresenting, type Settings } from '../../../shared/routing/settings.ts';
import type { Status } from '../../messaging/commands.ts';
import { useNow } from '../hooks/use-now.ts';
import { useSettings } from '../hooks/use-settings.tsx';
import { describePause, describePresenting } from './modes.tsx';
import { STATE_PHRASES } from './user-states.ts';

type State = [light: 'on' | 'altered' | 'off' | 'trouble', headline: string, detail: string];

/** In the order of the decision, so that it names what governs the next notification. */
function stateOf(settings: Settings, { presence, devices }: Status, now: number): State {
  if (settings.consentedAt === null) return ['off', 'Not started', 'Nothing is recorded yet.'];
  if (isPaused(settings, now))
    return ['off', describePause(settings, now), 'Banners show as usual, unrecorded.'];
  if (isPresenting(settings, now))
    return ['altered', describePresenting(settings, now), 'Banners are held back.'];
  if (presence.sharing) return ['altered', 'Sharing your screen', 'Banners are held back.'];
  if (devices.length === 0) return ['altered', 'No phone paired', 'Learning, but sending nothing.'];
  if (devices.every(({ health }) => health.trouble)) {
    return ['trouble', 'Phone not reached', 'Banners stay on the desktop.'];
  }
  if (inSchedule(settings.quietHours, now, -new Date(now).getTimezoneOffset()))
    return ['altered', 'Quiet hours', 'Your wrist stays still.'];
  if (settings.trial) return ['on', 'Trial mode', 'Sending, but hiding nothing.'];
  const doing = ['away', 'locked', 'call', 'media'].includes(presence.state);
  return ['on', 'On', `You are ${doing ? STATE_PHRASES[presence.state] : 'at the computer'}.`];
}

/** For a navy background. */
export function CurrentState({ status }: { status: Status }): VNode {
  const [light, headline, detail] = stateOf(useSettings(), status, useNow());
  return (
    <p class={`current-state ${light}`}>
      <strong role="status">{headline}</strong>
      <span>{detail}</span>
    </p>
  );
}
