import { Play } from 'lucide-preact';
import type { VNode } from 'preact';
import { isPaused, isPresenting, type Settings } from '../../../shared/routing/settings.ts';
import { Button } from '../../../shared/ui/button.tsx';
import { Switch } from '../../../shared/ui/field.tsx';
import { formatTime, formatWeekday } from '../../../shared/ui/format.ts';
import { toastError } from '../../../shared/ui/toast.tsx';
import { background } from '../../messaging/commands.ts';
import { useNow } from '../hooks/use-now.ts';
import { useSettings } from '../hooks/use-settings.tsx';

const PAUSES = [
  ['hour', '1 hour'],
  ['tomorrow', 'Until tomorrow'],
  ['resumed', 'Until resumed'],
] as const;

function until(at: number, now: number): string {
  const today = new Date(at).toDateString() === new Date(now).toDateString();
  return `until ${today ? '' : `${formatWeekday(at)} `}${formatTime(at)}`;
}

export function describePause({ pausedUntil }: Settings, now: number): string {
  return `Paused ${typeof pausedUntil === 'number' ? until(pausedUntil, now) : 'until you resume'}`;
}

export function describePresenting({ presentingUntil }: Settings, now: number): string {
  return `Presenting ${until(presentingUntil ?? now, now)}`;
}

export function ResumeButton(): VNode {
  return (
    <Button small variant="primary" icon={Play} onClick={() => background.pause(null).catch(toastError)}>
      Resume
    </Button>
  );
}

export function PauseControl({ hint }: { hint?: string }): VNode {
  const settings = useSettings();
  const now = useNow();
  const paused = isPaused(settings, now);
  return (
    <fieldset class="pause row spread" aria-label="Pause">
      <div>
        <p class="field-label">{paused ? describePause(settings, now) : 'Pause'}</p>
        {hint && <p class="field-hint">{hint}</p>}
      </div>
      <div class="row">
        {paused ? (
          <ResumeButton />
        ) : (
          PAUSES.map(([length, label]) => (
            <Button small key={length} onClick={() => background.pause(length).catch(toastError)}>
              {label}
            </Button>
          ))
        )}
      </div>
    </fieldset>
  );
}

export function PresentingSwitch({ hint }: { hint: string }): VNode {
  return (
    <Switch
      label="Presenting"
      hint={hint}
      checked={isPresenting(useSettings(), useNow())}
      onChange={(on) => background.setPresenting(on).catch(toastError)}
    />
  );
}
