import { expect, test, vi } from 'vitest';
import { Ledger } from '../../../extension/background/ledger.ts';
import { commit, loadOpen } from '../../../extension/storage/history/store.ts';
import { emptyState } from '../../../shared/routing/cycle/state.ts';
import { pastLife } from '../../support/history.ts';

// A browser cannot be made to fail just once, so here the store is a stand-in.
vi.mock('../../../extension/storage/history/store.ts', () => ({
  loadOpen: vi.fn(),
  commit: vi.fn(async () => {}),
}));

test('a history that cannot be read at first is not overwritten, and is joined by what happened meanwhile', async () => {
  vi.spyOn(console, 'error').mockReturnValue();
  const [held, later] = [pastLife({ banner: 'held', open: 1 }), pastLife({ open: 1 })];
  const memoryWith = (...ids: string[]) => ({ ...emptyState().memory, pushes: ids.map((id) => ({ id })) });
  loadOpen.mockRejectedValueOnce(new Error()).mockResolvedValue({ lives: [held], memory: memoryWith('old') });

  const ledger = new Ledger();
  await ledger.load();
  const meanwhile = { lives: new Map([[later.id, later]]), memory: memoryWith('new') };
  expect(await ledger.save(meanwhile, [later])).toBe(false);
  expect(commit).not.toHaveBeenCalled();

  await ledger.load();
  expect([...ledger.state.lives.values()]).toEqual([held, later]);
  expect(await ledger.save(ledger.state, [])).toBe(true);
  expect(commit).toHaveBeenCalledExactlyOnceWith([later], memoryWith('old', 'new'));
});
