import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, VNode } from 'preact';

type NativeProps = Omit<ButtonHTMLAttributes, 'class' | 'icon'>;

interface ButtonProps extends NativeProps {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
  /** Ignores presses. Unlike `disabled`, it keeps the keyboard focus where it is. */
  busy?: boolean;
}

export function Button({
  variant = 'secondary',
  small = false,
  icon: Icon,
  busy = false,
  onClick,
  children,
  ...native
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button ${variant}${small ? ' small' : ''}${children ? '' : ' icon-only'}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...native}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ label, ...props }: IconButtonProps): VNode {
  return <Button variant="quiet" aria-label={label} title={label} {...props} />;
}
