import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { defaultSettings, type Settings, type SettingsInput } from '../../../shared/routing/settings.ts';
import { toastError } from '../../../shared/ui/toast.tsx';
import { background } from '../../messaging/commands.ts';
import { readSettings } from '../../storage/settings.ts';
import { Loaded } from '../shell/loaded.tsx';
import { useLoad } from './use-load.ts';

const SettingsContext = createContext<Settings>(defaultSettings());

export function SettingsProvider({ children }: { children: ComponentChildren }): VNode {
  return (
    <Loaded from={useLoad(readSettings, ['settings'])} what="your settings">
      {(settings) => <SettingsContext.Provider value={settings}>{children}</SettingsContext.Provider>}
    </Loaded>
  );
}

/** The stored settings, kept current. */
export function useSettings(): Settings {
  return useContext(SettingsContext);
}

/** For controls that save as they change: a failure shows as a toast. */
export function saveSettings(changes: SettingsInput): void {
  background.updateSettings(changes).catch(toastError);
}
