import type { VNode } from 'preact';
import { isPaused, isPresenting, type Settings } from '../../../shared/routing/settings.ts';
import { Card } from '../../../shared/ui/card.tsx';
import type { Status } from '../../messaging/commands.ts';
import { useNow } from '../hooks/use-now.ts';
import { useSettings } from '../hooks/use-settings.tsx';
import { useStatus } from '../hooks/use-status.ts';
import { STATE_PHRASES } from '../parts/user-states.ts';
import { Loaded } from '../shell/loaded.tsx';

/** In the order of the decision table. */
function nextRoute(settings: Settings, { presence, devices, quiet }: Status, now: number): string {
  if (settings.consentedAt === null || isPaused(settings, now)) return 'The desktop, unrecorded';
  if (devices.length === 0) return 'The desktop, since no phone is paired';
  if (quiet) return 'The desktop, since these are quiet hours';
  if (presence.sharing || isPresenting(settings, now)) return 'The watch, and the desktop afterwards';
  if (presence.away) return 'The desktop and the watch';
  if (devices.every(({ health }) => health.trouble)) return 'The desktop, until your phone answers';
  return 'Wherever the model expects you to want it';
}

export function NowCard(): VNode {
  const settings = useSettings();
  const now = useNow();
  return (
    <Card title="Right now">
      <Loaded from={useStatus()} what="the current state">
        {(status) => (
          <dl class="figures">
            <div>
              <dt>You are</dt>
              <dd class="state">
                {settings.consentedAt === null ? 'not being sensed' : STATE_PHRASES[status.presence.state]}
              </dd>
            </div>
            <div>
              <dt>Last input</dt>
              <dd>{status.presence.present ? 'Within the last minute' : 'Not lately'}</dd>
            </div>
            <div>
              <dt>Unless a rule applies, a notification goes to</dt>
              <dd>{nextRoute(settings, status, now)}</dd>
            </div>
          </dl>
        )}
      </Loaded>
    </Card>
  );
}
