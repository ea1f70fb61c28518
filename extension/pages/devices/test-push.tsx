import { Vibrate } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { explainTrouble } from '../../../shared/routing/explain.ts';
import { Button } from '../../../shared/ui/button.tsx';
import { formatDuration } from '../../../shared/ui/format.ts';
import { Notice } from '../../../shared/ui/notice.tsx';
import { useAction } from '../../../shared/ui/use-action.ts';
import { background, type Status } from '../../messaging/commands.ts';
import { useSettings } from '../hooks/use-settings.tsx';

export type PairedDevice = Status['devices'][number];

export interface TestPush {
  send(): void;
  stage: 'unsent' | 'failed' | 'waiting' | 'unconfirmed' | 'shown';
  error: string | null;
}

/** A test counts as shown only when the phone's receipt comes back, however late. */
export function useTestPush({ id, health }: PairedDevice): TestPush {
  const { receiptMs } = useSettings().deadlines;
  const [sentAt, setSentAt] = useState<number | null>(null);
  const [overdue, setOverdue] = useState(false);
  const { run, error } = useAction(() => {
    setSentAt(Date.now());
    setOverdue(false);
    return background.sendTest(id);
  });
  useEffect(() => {
    if (sentAt === null) return;
    const timer = setTimeout(() => setOverdue(true), receiptMs);
    return () => clearTimeout(timer);
  }, [sentAt]);

  function stage(): TestPush['stage'] {
    if (sentAt === null) return 'unsent';
    if (error) return 'failed';
    if ((health.lastReceiptAt ?? 0) >= sentAt) return 'shown';
    // Silence may end with this very test. Any other trouble means that it has not left.
    return overdue || (health.trouble && health.trouble !== 'silent') ? 'unconfirmed' : 'waiting';
  }
  return { send: run, stage: stage(), error };
}

export function TestButton({ test, primary = false }: { test: TestPush; primary?: boolean }): VNode {
  return (
    <Button variant={primary ? 'primary' : 'secondary'} icon={Vibrate} onClick={() => test.send()}>
      Send a test
    </Button>
  );
}

export function TestResult({ test, device }: { test: TestPush; device: PairedDevice }): VNode | null {
  const { roundTripMs, trouble } = device.health;
  switch (test.stage) {
    case 'unsent':
      return null;
    case 'failed':
      return (
        <Notice tone="danger" title="The test was not sent.">
          {test.error}
        </Notice>
      );
    case 'waiting':
      return <Notice>Waiting for the phone to confirm…</Notice>;
    case 'unconfirmed':
      return (
        <Notice tone="warning" title="The phone has not confirmed the test.">
          {trouble ? explainTrouble(trouble) : 'Check that it is online, then open Cufflink on it once.'}
        </Notice>
      );
    case 'shown':
      return (
        <Notice tone="good" title="The phone showed the test.">
          {roundTripMs !== null && `There and back took ${formatDuration(roundTripMs)}.`}
        </Notice>
      );
  }
}
