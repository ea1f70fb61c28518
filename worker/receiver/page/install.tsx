import { Copy, Download, Share } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../../../shared/ui/button.tsx';
import { Card } from '../../../shared/ui/card.tsx';
import { Notice } from '../../../shared/ui/notice.tsx';
import { createStore } from '../../../shared/ui/store.ts';
import { toast, toastError } from '../../../shared/ui/toast.tsx';
import { isInstalled, platform } from './platform.ts';

type InstallPrompt = Event & { prompt(): Promise<unknown> };

const offer = createStore<InstallPrompt | 'installed' | null>(null);

/** Chrome offers to install once, early, and only the caught event can ask again. */
export function catchInstallPrompt(): void {
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    offer.set(event as InstallPrompt);
  });
  addEventListener('appinstalled', () => offer.set('installed'));
}

/** Android works in a tab, but Chrome takes the permission from sites that notify often and are rarely opened. */
export function InstallHint(): VNode | null {
  const offered = offer.use();
  if (platform() !== 'android' || isInstalled() || offered === 'installed') return null;
  const install = (prompt: InstallPrompt): void => {
    offer.set(null);
    prompt.prompt().catch(toastError);
  };
  return (
    <Notice
      icon={Download}
      title="Install Cufflink."
      action={
        offered && (
          <Button small onClick={() => install(offered)}>
            Install
          </Button>
        )
      }
    >
      Your watch can then tell it from the browser, and it keeps its permission to notify.
      {!offered && " In the browser's menu, choose Add to Home screen, then Install."}
    </Notice>
  );
}

function HomeScreenSteps({ code }: { code: string }): VNode {
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(code).then(() => toast('Code copied.'), toastError);
  return (
    <>
      <div class="stack tight">
        <h1>Add Cufflink to your Home Screen</h1>
        <p class="muted lead">An iPhone shows a web app's notifications only once it is added there.</p>
      </div>
      <Card>
        <ol class="steps">
          {code && (
            <li>
              <div class="stack tight">
                Copy your pairing code.
                <span class="code">{code}</span>
                <Button icon={Copy} onClick={copy}>
                  Copy code
                </Button>
              </div>
            </li>
          )}
          <li>
            In Safari, tap <strong>Share</strong> <Share aria-hidden />, then{' '}
            <strong>Add to Home Screen</strong>.
          </li>
          <li>Open Cufflink from the Home Screen.</li>
          <li>{code ? 'Paste the code there.' : 'Type the pairing code from your computer there.'}</li>
        </ol>
      </Card>
    </>
  );
}

/** For a browser that offers no Web Push, which on iOS is every browser tab. */
export function InstallFirst({ code }: { code: string }): VNode {
  const ios = platform() === 'ios';
  if (ios && !isInstalled()) return <HomeScreenSteps code={code} />;
  return (
    <>
      <h1>This browser cannot receive notifications</h1>
      <p class="muted">
        {ios
          ? 'Cufflink needs iOS 16.4 or later, with Lockdown Mode off.'
          : "Open this address in Chrome, Firefox or Samsung Internet. Private windows and other apps' built-in browsers do not work."}
      </p>
    </>
  );
}
