import { Smartphone } from 'lucide-preact';
import type { VNode } from 'preact';
import { type SiteSettings, siteSettings } from '../../../shared/routing/settings.ts';
import { siteName } from '../../../shared/text.ts';
import { Button } from '../../../shared/ui/button.tsx';
import { Select } from '../../../shared/ui/field.tsx';
import { Notice } from '../../../shared/ui/notice.tsx';
import { toast } from '../../../shared/ui/toast.tsx';
import { background } from '../../messaging/commands.ts';
import { useLoad } from '../hooks/use-load.ts';
import { saveSite, useSettings } from '../hooks/use-settings.tsx';

type Answer = Exclude<SiteSettings['phoneAlerts'], 'unasked'>;

const CHOICES: Record<Answer, string> = { never: 'Never', away: 'When away', always: 'Always' };

const REPLIES: { answer: Answer; label: string; effect: string }[] = [
  { answer: 'never', label: 'No', effect: 'may buzz your wrist' },
  { answer: 'away', label: 'When I’m away', effect: 'is left to your phone while you are away' },
  { answer: 'always', label: 'Always', effect: 'is left to your phone' },
];

export function PhoneAlertsSelect({ site, hint }: { site: string; hint?: string }): VNode {
  const { phoneAlerts } = siteSettings(useSettings(), site);
  return (
    <Select<Answer>
      inline
      label="My phone already alerts me"
      hint={hint}
      options={CHOICES}
      value={phoneAlerts === 'unasked' ? 'never' : phoneAlerts}
      onChange={(answer) => saveSite(site, { phoneAlerts: answer })}
    />
  );
}

/** Sites that have sent a notification, and about which the user has not yet been asked. */
export function useUnaskedSites(): string[] {
  const settings = useSettings();
  const { data: captured = [] } = useLoad(() => background.captureStatus(), ['capture']);
  return captured
    .filter(({ lastCaught }) => Object.keys(lastCaught).length > 0)
    .map(({ site }) => site)
    .filter((site) => {
      const { off, phoneAlerts } = siteSettings(settings, site);
      return !off && phoneAlerts === 'unasked';
    });
}

export function PhoneAlertsQuestion({ site }: { site: string }): VNode {
  function reply({ answer, effect }: (typeof REPLIES)[number]): void {
    saveSite(site, { phoneAlerts: answer });
    toast(`${siteName(site)} ${effect}.`, { undo: () => saveSite(site, { phoneAlerts: 'unasked' }) });
  }
  return (
    <Notice
      icon={Smartphone}
      action={
        <fieldset class="row" aria-label={`Phone alerts for ${siteName(site)}`}>
          {REPLIES.map((option) => (
            <Button small key={option.answer} onClick={() => reply(option)}>
              {option.label}
            </Button>
          ))}
        </fieldset>
      }
    >
      Does your phone already alert you about <strong>{siteName(site)}</strong>?
    </Notice>
  );
}
