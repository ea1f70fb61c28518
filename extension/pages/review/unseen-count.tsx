import { EyeOff } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../../../shared/ui/button.tsx';
import { formatCount, formatNumber } from '../../../shared/ui/format.ts';
import { toast, toastError } from '../../../shared/ui/toast.tsx';
import { background } from '../../messaging/commands.ts';
import { findIds } from '../../storage/history/search.ts';
import { navigate } from '../hooks/use-location.ts';
import { useStatus } from '../hooks/use-status.ts';

async function markAllSeen(): Promise<void> {
  const ids = await findIds({ trait: 'unseen' }, Infinity);
  await background.markSeen(ids);
  toast(`Marked ${formatCount(ids.length, 'notification')} as seen.`);
}

/** Leads from the toolbar badge's count to its notifications, however far down the timeline they are. */
export function UnseenCount({ showing }: { showing: boolean }): VNode | null {
  const unseen = useStatus().data?.unseen ?? 0;
  if (unseen === 0) return null;
  return showing ? (
    <Button small onClick={() => markAllSeen().catch(toastError)}>
      Mark all as seen
    </Button>
  ) : (
    <Button small icon={EyeOff} onClick={() => navigate('review', { only: 'unseen' })}>
      {formatNumber(unseen)} not yet seen
    </Button>
  );
}
