import { emptyState, withoutSite } from '../../shared/routing/cycle/state.ts';
import { UNTRIED } from '../../shared/routing/health.ts';
import { PRESENTING_LASTS, pauseEnd } from '../../shared/routing/modes.ts';
import { inSchedule } from '../../shared/routing/schedule.ts';
import { siteSettings } from '../../shared/routing/settings.ts';
import type { Commands } from '../messaging/commands.ts';
import { eraseHistory, forgetSite } from '../storage/history/store.ts';
import { changeSettings, currentSettings } from '../storage/settings.ts';
import { backUp, restore } from './backup.ts';
import { offsetAt } from './clock.ts';
import { forgetStandIns } from './own-notifications.ts';
import type { Parts } from './parts.ts';
import { countUnseen } from './reflect.ts';
import type { Router } from './router.ts';

export function createCommands({ capture, sensing, learner, delivery }: Parts, router: Router): Commands {
  const updateSettings: Commands['updateSettings'] = (changes) =>
    changeSettings((settings) => ({ ...settings, ...changes }));

  return {
    async status() {
      const [state, presence, devices, settings] = await Promise.all([
        router.read(),
        sensing.presence(),
        delivery.devices(),
        currentSettings(),
      ]);
      const now = Date.now();
      return {
        presence,
        devices: devices.map((device) => ({ ...device, health: state.memory.health[device.id] ?? UNTRIED })),
        unseen: countUnseen(state),
        quiet: inSchedule(settings.quietHours, now, offsetAt(now)),
      };
    },
    updateSettings,
    updateSite: (site, changes) =>
      changeSettings((settings) => ({
        ...settings,
        sites: { ...settings.sites, [site]: { ...siteSettings(settings, site), ...changes } },
      })),
    pause: (length) => updateSettings({ pausedUntil: length && pauseEnd(length, Date.now(), offsetAt) }),
    setPresenting: (on) => updateSettings({ presentingUntil: on ? Date.now() + PRESENTING_LASTS : null }),
    sendTest: (deviceId) => router.dispatch({ type: 'test', deviceId }),
    correct: (id, label) => router.dispatch({ type: 'corrected', id, label }),
    markSeen: (ids) => router.dispatch({ type: 'viewed', ids }),
    async open(id) {
      const life = (await router.read([id])).lives.get(id);
      if (!life) throw new Error('This notification is no longer in the history.');
      await router.dispatch({ type: 'banner', id, what: 'clicked' });
      if (!life.simulated) await capture.open(life);
    },
    captureStatus: () => capture.sites(),
    async forgetSite(site) {
      // These rules quote the site's titles.
      await changeSettings((settings) => ({
        ...settings,
        rules: settings.rules.filter((rule) => !(rule.lessLikeThis && rule.site === site)),
      }));
      await router.forget(
        (state) => withoutSite(state, site),
        () => forgetSite(site),
      );
      await forgetStandIns(site);
      await Promise.all([capture, sensing, learner].map((part) => part.forgetSite(site)));
    },
    backUp: () => backUp(learner),
    restore: (backup) => restore(learner, backup),
    async eraseEverything() {
      // Consent goes first, so that nothing new is recorded meanwhile.
      await changeSettings(() => ({}));
      await router.forget(emptyState, eraseHistory);
      await forgetStandIns(null);
      await Promise.all([capture, sensing, learner, delivery].map((part) => part.erase()));
    },
  };
}
