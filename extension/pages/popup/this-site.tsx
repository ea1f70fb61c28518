import type { VNode } from 'preact';
import { browser } from 'wxt/browser';
import { siteSettings } from '../../../shared/routing/settings.ts';
import { siteName } from '../../../shared/text.ts';
import { Switch } from '../../../shared/ui/field.tsx';
import { useLoad } from '../hooks/use-load.ts';
import { saveSite, useSettings } from '../hooks/use-settings.tsx';
import { OptionsLink } from './options-link.tsx';

async function activeSite(): Promise<string | null> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  return tab?.url?.startsWith('http') ? new URL(tab.url).origin : null;
}

export function ThisSite(): VNode | null {
  const settings = useSettings();
  const { data: site } = useLoad(activeSite);
  if (!site) return null;
  const { off } = siteSettings(settings, site);
  return (
    <Switch
      label={`Use on ${siteName(site)}`}
      hint={
        off ? (
          'Its notifications are neither touched nor recorded.'
        ) : (
          <OptionsLink path="sites" params={{ site }}>
            More settings for this site
          </OptionsLink>
        )
      }
      checked={!off}
      onChange={(on) => saveSite(site, { off: !on })}
    />
  );
}
