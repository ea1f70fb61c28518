import type { VNode } from 'preact';
import { browser } from 'wxt/browser';
import { Button } from '../../../shared/ui/button.tsx';
import { Card } from '../../../shared/ui/card.tsx';
import { useLoad } from '../hooks/use-load.ts';
import { PauseControl, PresentingSwitch } from '../parts/modes.tsx';
import { ActionRow } from './action-row.tsx';

export function ModesCard(): VNode {
  const { data: commands = [] } = useLoad(() => browser.commands.getAll());
  return (
    <Card title="Right now">
      <div class="divided">
        <PauseControl hint="Banners show as if Cufflink were not there." />
        <PresentingSwitch hint="Holds banners back and sends them to your wrist. It ends by itself after two hours." />
        <ActionRow
          title="Keyboard shortcuts"
          hint={
            <ul class="shortcuts plain-list">
              {commands
                .filter(({ description }) => description)
                .map(({ name, description, shortcut }) => (
                  <li key={name}>
                    {description}: {shortcut ? <kbd>{shortcut}</kbd> : 'not set'}
                  </li>
                ))}
            </ul>
          }
        >
          <Button onClick={() => browser.tabs.create({ url: 'chrome://extensions/shortcuts' })}>
            Change shortcuts
          </Button>
        </ActionRow>
      </div>
    </Card>
  );
}
