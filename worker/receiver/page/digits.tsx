import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { PAIRING_MS } from '../../../shared/protocol/pairing-code.ts';
import { SECOND } from '../../../shared/time.ts';
import { Button } from '../../../shared/ui/button.tsx';
import { Card } from '../../../shared/ui/card.tsx';
import { toastError } from '../../../shared/ui/toast.tsx';
import { changeComputer } from '../core/computers.ts';
import type { Computer } from '../core/database.ts';
import { unpair } from './computers.tsx';
import { reconnect } from './state.ts';

const CHECK_MS = 10 * SECOND;

export function isConfirming({ pairing, heardAt, pairedAt }: Computer): boolean {
  return pairing.stage !== 'done' && Date.now() < (heardAt ?? pairedAt) + PAIRING_MS;
}

/** The last step of pairing. The first message from the computer ends it too. */
export function Digits({ computer: { senderId, name, pairing } }: { computer: Computer }): VNode {
  // The computer may give up meanwhile, or on confirming drop its earlier pairing with this device.
  useEffect(() => {
    const checking = setInterval(reconnect, CHECK_MS);
    return () => {
      clearInterval(checking);
      void reconnect();
    };
  }, []);
  const finish = (): Promise<void> => changeComputer(senderId, () => ({ pairing: { stage: 'done' } }));
  return (
    <Card>
      <div class="stack confirming" role="status">
        {pairing.stage === 'digits' ? (
          <>
            <h1>Type these digits on your computer</h1>
            <p class="digits">{pairing.digits}</p>
            <p class="muted">
              <bdi>{name}</bdi> sends nothing else until you do.
            </p>
          </>
        ) : (
          <>
            <h1>Waiting for four digits</h1>
            <p class="muted">
              <bdi>{name}</bdi> is sending them as a notification. If none comes within a minute, cancel and
              start again on the computer.
            </p>
          </>
        )}
      </div>
      {pairing.stage === 'digits' && (
        <Button variant="primary" onClick={() => finish().catch(toastError)}>
          I have typed them
        </Button>
      )}
      <Button variant="quiet" onClick={() => unpair(senderId).catch(toastError)}>
        Cancel pairing
      </Button>
    </Card>
  );
}
