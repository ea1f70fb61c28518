import { defineConfig } from 'wxt';

export default defineConfig({
  srcDir: 'extension',
  publicDir: 'extension/public',
  imports: false,
  manifest: {
    name: 'Cufflink',
    minimum_chrome_version: '120',
    permissions: [
      'alarms',
      'declarativeNetRequestWithHostAccess',
      'idle',
      'notifications',
      'offscreen',
      'scripting',
      'storage',
      'system.display',
      'unlimitedStorage',
    ],
    host_permissions: ['http://*/*', 'https://*/*'],
    incognito: 'not_allowed',
    commands: {
      'toggle-pause': { suggested_key: { default: 'Alt+Shift+P' }, description: 'Pause or resume' },
      'toggle-presenting': {
        suggested_key: { default: 'Alt+Shift+S' },
        description: 'Start or stop presenting',
      },
    },
  },
});
