import { BellOff, WifiOff } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../../../shared/ui/button.tsx';
import { Notice } from '../../../shared/ui/notice.tsx';
import { toastError } from '../../../shared/ui/toast.tsx';
import { requireNotifications } from './platform.ts';
import { reconnect, trouble } from './state.ts';

/** Whatever keeps notifications from arriving, or answers from leaving. */
export function Troubles({ allowed }: { allowed: boolean }): VNode {
  const cause = trouble.use();
  return (
    <>
      {!allowed && (
        <Notice
          tone="warning"
          icon={BellOff}
          title="Notifications are off."
          action={
            <Button small onClick={() => requireNotifications().then(reconnect, toastError)}>
              Turn on
            </Button>
          }
        >
          They stay on your computer meanwhile.
        </Notice>
      )}
      {cause && (
        <Notice
          tone="warning"
          icon={WifiOff}
          title="Not connected."
          action={
            <Button small onClick={reconnect}>
              Try again
            </Button>
          }
        >
          {cause}
        </Notice>
      )}
    </>
  );
}
