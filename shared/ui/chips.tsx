import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

export interface ChipOption<Value> {
  value: Value;
  label: string;
  icon?: LucideIcon;
}

interface GroupProps<Value> {
  legend: ComponentChildren;
  hideLegend?: boolean;
  options: readonly ChipOption<Value>[];
}

interface ChipsProps<Value> extends GroupProps<Value> {
  type: 'radio' | 'checkbox';
  chosen: readonly Value[];
  onPress: (value: Value) => void;
}

function Chips<Value>({ legend, hideLegend, options, type, chosen, onPress }: ChipsProps<Value>): VNode {
  const name = useId();
  return (
    <fieldset>
      <legend class={hideLegend ? 'visually-hidden' : undefined}>{legend}</legend>
      <div class="row">
        {options.map(({ value, label, icon: Icon }) => (
          <label class="chip" key={label}>
            <input
              type={type as 'radio'}
              name={name}
              checked={chosen.includes(value)}
              onChange={() => onPress(value)}
            />
            {Icon && <Icon aria-hidden />}
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** One of a few, as radio buttons. */
export function ChooseOne<Value>({
  value,
  onChange,
  ...group
}: GroupProps<Value> & { value: Value; onChange: (value: Value) => void }): VNode {
  return <Chips {...group} type="radio" chosen={[value]} onPress={onChange} />;
}

/** Any of a few, as checkboxes. */
export function ChooseMany<Value>({
  values,
  onChange,
  ...group
}: GroupProps<Value> & { values: readonly Value[]; onChange: (values: Value[]) => void }): VNode {
  const toggle = (value: Value): void =>
    onChange(values.includes(value) ? values.filter((other) => other !== value) : [...values, value]);
  return <Chips {...group} type="checkbox" chosen={values} onPress={toggle} />;
}
