import { Download, Trash2, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../../../shared/ui/button.tsx';
import { Card } from '../../../shared/ui/card.tsx';
import { ConfirmDialog } from '../../../shared/ui/dialog.tsx';
import { toast } from '../../../shared/ui/toast.tsx';
import { useAction } from '../../../shared/ui/use-action.ts';
import { background } from '../../messaging/commands.ts';
import { navigate } from '../hooks/use-location.ts';
import { ActionRow } from './action-row.tsx';
import { saveFile } from './save-file.ts';

/** Chrome carries 64 MiB in one message, and escaping makes the text grow. */
const MAX_BACKUP_MB = 50;

async function restore(file: File): Promise<void> {
  if (file.size > MAX_BACKUP_MB * 1e6) {
    throw new Error(`That file is over ${MAX_BACKUP_MB} MB, which is too large to be a Cufflink backup.`);
  }
  // Unlike `file.text()`, a FileReader follows a byte order mark, as in a file saved again by Notepad.
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
  await background.restore(text);
  toast('Backup restored.');
}

async function eraseEverything(): Promise<void> {
  await background.eraseEverything();
  navigate('setup');
  toast('Everything is erased.');
}

export function BackupCard(): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<File | null>(null);
  const [erasing, setErasing] = useState(false);
  const backUp = useAction(async () => saveFile('backup', 'json', await background.backUp()));
  return (
    <Card title="Backup and reset">
      <div class="divided">
        <ActionRow
          title="Settings, rules and model"
          hint="One file, to keep or to take to another computer. It holds no history and no pairing keys."
          error={backUp.error}
        >
          <Button icon={Download} busy={backUp.busy} onClick={() => backUp.run()}>
            Back up
          </Button>
          <Button icon={Upload} onClick={() => picker.current?.click()}>
            Restore
          </Button>
          <input
            ref={picker}
            type="file"
            accept=".json,application/json"
            hidden
            onChange={({ currentTarget: input }) => {
              setChosen(input.files?.[0] ?? null);
              // Otherwise choosing the same file again would go unnoticed.
              input.value = '';
            }}
          />
        </ActionRow>
        <ActionRow
          title="Start over"
          hint="Erases all that Cufflink holds in this browser, and unpairs every phone."
        >
          <Button variant="danger" icon={Trash2} onClick={() => setErasing(true)}>
            Erase everything
          </Button>
        </ActionRow>
      </div>
      {chosen && (
        <ConfirmDialog
          title="Restore this backup?"
          confirmLabel="Replace and restore"
          onConfirm={() => restore(chosen)}
          onClose={() => setChosen(null)}
        >
          Your settings, rules and model are replaced by those in <bdi>{chosen.name}</bdi>. Your history and
          paired phones stay.
        </ConfirmDialog>
      )}
      {erasing && (
        <ConfirmDialog
          title="Erase everything?"
          confirmLabel="Erase for good"
          onConfirm={eraseEverything}
          onClose={() => setErasing(false)}
        >
          Your history, model, rules, settings, relay link and pairings are erased, and Cufflink stops until
          you set it up again. This cannot be undone.
        </ConfirmDialog>
      )}
    </Card>
  );
}
