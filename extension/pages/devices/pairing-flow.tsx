import './devices.css';
import { Copy, QrCode as QrCodeIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MINUTE } from '../../../shared/time.ts';
import { Button } from '../../../shared/ui/button.tsx';
import { Field } from '../../../shared/ui/field.tsx';
import { Form } from '../../../shared/ui/form.tsx';
import { formatCount } from '../../../shared/ui/format.ts';
import { Notice } from '../../../shared/ui/notice.tsx';
import { toast, toastError } from '../../../shared/ui/toast.tsx';
import { useAction } from '../../../shared/ui/use-action.ts';
import type { PairingStatus } from '../../delivery/contract.ts';
import { pairing } from '../../messaging/commands.ts';
import { useLoad } from '../hooks/use-load.ts';
import { useNow } from '../hooks/use-now.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PhoneSteps } from './phone-steps.tsx';
import { QrCode } from './qr-code.tsx';

function CancelButton(): VNode {
  return (
    <Button variant="quiet" onClick={() => pairing.cancel().catch(toastError)}>
      Cancel pairing
    </Button>
  );
}

function Begin({ failure }: { failure: string | null }): VNode {
  const begin = useAction(() => pairing.begin());
  const problem = begin.error ?? failure;
  return (
    <>
      <p class="muted">
        A watch cannot pair with a browser, but it mirrors its phone. So Cufflink pairs with a small web app
        on your phone, and your watch shows what that receives.
      </p>
      {problem && <Notice tone="danger">{problem}</Notice>}
      <div class="row">
        <Button variant="primary" icon={QrCodeIcon} busy={begin.busy} onClick={() => begin.run()}>
          Show a pairing code
        </Button>
      </div>
    </>
  );
}

function Waiting({ code, link, expiresAt }: Extract<PairingStatus, { stage: 'waiting' }>): VNode {
  const minutesLeft = Math.max(1, Math.ceil((expiresAt - useNow()) / MINUTE));
  const shownCode = useRef<HTMLOutputElement>(null);
  useLayoutEffect(() => shownCode.current?.focus(), []);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(code).then(() => toast('Code copied.'), toastError);
  return (
    <>
      <div class="pairing">
        <div class="pairing-code">
          <QrCode text={link} label="QR code that opens Cufflink on your phone" />
          <output ref={shownCode} tabIndex={-1} aria-label="Pairing code" dir="ltr">
            {code}
          </output>
          <Button variant="quiet" small icon={Copy} onClick={copy}>
            Copy the code
          </Button>
        </div>
        <PhoneSteps address={new URL(link).host} />
      </div>
      <div class="row spread">
        <p class="muted small">
          Waiting for your phone. The code works once, for another {formatCount(minutesLeft, 'minute')}.
        </p>
        <CancelButton />
      </div>
    </>
  );
}

function Confirming({ deviceName, onPaired }: { deviceName: string; onPaired?: () => void }): VNode {
  const [digits, setDigits] = useState('');
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const confirm = useAction(async () => {
    const { name } = await pairing.confirm(digits);
    toast(`Paired with ${name}.`);
    onPaired?.();
  });
  return (
    <Form onSubmit={confirm.run}>
      <p>
        <strong>
          <bdi>{deviceName}</bdi>
        </strong>{' '}
        has answered, and is being sent a notification with four digits.
      </p>
      <Field
        label="Four digits from your phone"
        hint="They prove that it is your phone. Nothing else is sent to it until you confirm."
        error={confirm.error}
      >
        {(control) => (
          <div class="input-row">
            <input
              {...control}
              ref={input}
              class="pairing-digits"
              type="text"
              inputMode="numeric"
              autocomplete="off"
              required
              value={digits}
              onInput={(event) => setDigits(event.currentTarget.value)}
            />
            <Button type="submit" variant="primary" busy={confirm.busy}>
              Confirm
            </Button>
            <CancelButton />
          </div>
        )}
      </Field>
    </Form>
  );
}

/** The background holds the attempt, so closing this page or reloading it loses nothing. */
export function PairingFlow({ onPaired }: { onPaired?: () => void }): VNode {
  return (
    <div class="stack">
      <Loaded from={useLoad(() => pairing.status(), ['devices'])} what="the pairing">
        {(status) => {
          if (status.stage === 'waiting') return <Waiting {...status} />;
          if (status.stage === 'confirming') return <Confirming {...status} onPaired={onPaired} />;
          return <Begin failure={status.stage === 'failed' ? status.message : null} />;
        }}
      </Loaded>
    </div>
  );
}
