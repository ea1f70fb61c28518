import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

/** Spread these on the input, so that the label, hint and error belong to it. */
export interface ControlProps {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': true | undefined;
}

export interface FieldProps {
  label: ComponentChildren;
  hint?: ComponentChildren;
  error?: string | null;
  /** The control sits beside its label rather than under it. */
  inline?: boolean;
  children: (control: ControlProps) => ComponentChildren;
}

/** @example <Field label="Name">{(control) => <input {...control} />}</Field> */
export function Field({ label, hint, error, inline = false, children }: FieldProps): VNode {
  const id = useId();
  const describedBy = [hint && `${id}-hint`, error && `${id}-error`].filter(Boolean).join(' ');
  return (
    <div class={inline ? 'field inline' : 'field'}>
      <div>
        <label class="field-label" for={id}>
          {label}
        </label>
        {hint && (
          <p class="field-hint" id={`${id}-hint`}>
            {hint}
          </p>
        )}
      </div>
      {children({
        id,
        'aria-describedby': describedBy || undefined,
        'aria-invalid': error ? true : undefined,
      })}
      {error && (
        <p class="field-error" id={`${id}-error`} role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

interface SwitchProps extends Pick<FieldProps, 'label' | 'hint'> {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, hint, ...toggle }: SwitchProps): VNode {
  return (
    <Field label={label} hint={hint} inline>
      {(control) => <Toggle {...control} {...toggle} />}
    </Field>
  );
}

type ToggleProps = Omit<SwitchProps, 'label' | 'hint'> & (ControlProps | { 'aria-label': string });

/** A switch without a visible label. */
export function Toggle({ checked, onChange, ...native }: ToggleProps): VNode {
  return (
    <input
      {...native}
      class="switch"
      type="checkbox"
      role="switch"
      checked={checked}
      aria-checked={checked}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}

interface SelectProps<Value extends string> extends Omit<FieldProps, 'children'> {
  value: Value;
  /** Each value's label, in the order shown. */
  options: Partial<Record<Value, string>>;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({
  value,
  options,
  disabled,
  onChange,
  ...field
}: SelectProps<Value>): VNode {
  return (
    <Field {...field}>
      {(control) => (
        <select
          {...control}
          value={value}
          disabled={disabled}
          onChange={(event) => onChange(event.currentTarget.value as Value)}
        >
          {Object.entries<string | undefined>(options).map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
