import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.tsx';
import { Notice } from './notice.tsx';
import { useAction } from './use-action.ts';

interface DialogProps {
  title: ComponentChildren;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. The focus then returns to where it was. */
export function Dialog({ title, wide = false, onClose, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={titleId}
      onCancel={onClose}
    >
      <div class="stack">
        <h2 id={titleId}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmDialogProps extends Omit<DialogProps, 'wide'> {
  /** Names the action, such as "Unpair". */
  confirmLabel: string;
  /** The dialog closes when this resolves, and shows the cause when it rejects. */
  onConfirm: () => Promise<unknown>;
}

/** Asks before something that cannot be undone. Cancel comes first, so it takes the focus. */
export function ConfirmDialog({ confirmLabel, onConfirm, children, ...dialog }: ConfirmDialogProps): VNode {
  const confirm = useAction(() => onConfirm().then(dialog.onClose));
  return (
    <Dialog {...dialog}>
      <div class="muted">{children}</div>
      {confirm.error && <Notice tone="danger">{confirm.error}</Notice>}
      <div class="dialog-actions">
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant="danger" busy={confirm.busy} onClick={() => confirm.run()}>
          {confirmLabel}
        </Button>
      </div>
    </Dialog>
  );
}
