import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SECOND } from '../time.ts';
import { Button, IconButton } from './button.tsx';
import { createStore } from './store.ts';

const SHOWN_MS = 10 * SECOND;

interface Toast {
  message: string;
  undo?: () => unknown;
  failed?: boolean;
}

const latest = createStore<Toast | null>(null);

/** Says what just happened, in place of the previous toast. The page must render `<Toasts />` once. */
export function toast(message: string, options: Pick<Toast, 'undo'> = {}): void {
  latest.set({ message, ...options });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For `.catch(toastError)`. It stays until dismissed. */
export function toastError(error: unknown): void {
  latest.set({ message: messageOf(error), failed: true });
}

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches('textarea, input:not([type=checkbox], [type=radio])');
}

function ShownToast({ shown }: { shown: Toast }): VNode {
  const [hovered, setHovered] = useState(false);
  const [focused, setFocused] = useState(false);
  const dismiss = (): void => latest.set(null);
  const undo = (): void => {
    dismiss();
    Promise.resolve().then(shown.undo).catch(toastError);
  };

  useEffect(() => {
    if (shown.failed || hovered || focused) return;
    const timer = setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown, hovered, focused]);

  useEffect(() => {
    if (!shown.undo) return;
    const undoByKey = (event: KeyboardEvent): void => {
      if (event.key === 'z' && (event.ctrlKey || event.metaKey) && !isTyping(event)) undo();
    };
    addEventListener('keydown', undoByKey);
    return () => removeEventListener('keydown', undoByKey);
  }, [shown]);

  return (
    <div
      class={shown.failed ? 'toast failed' : 'toast'}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
      onFocusIn={() => setFocused(true)}
      onFocusOut={() => setFocused(false)}
    >
      <span class="grow">{shown.message}</span>
      {shown.undo && (
        <Button variant="quiet" small aria-keyshortcuts="Control+Z Meta+Z" onClick={undo}>
          Undo
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function Toasts(): VNode {
  const shown = latest.use();
  return (
    <div class="toasts" role="status">
      {shown && <ShownToast shown={shown} />}
    </div>
  );
}
