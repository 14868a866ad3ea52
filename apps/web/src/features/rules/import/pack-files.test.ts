import { unzipSync } from 'fflate';
import { packFiles } from './pack-files';

const chosen = (...paths) => paths.map((path) => ({ path, file: new Blob([path]) }));
const namesIn = async ({ file }) =>
  Object.keys(unzipSync(new Uint8Array(await file.arrayBuffer()))).sort();

test("a folder's rule files travel as one archive, after the archives that were chosen", async () => {
  const folder = ['r/a.yml', 'r/b/c.YAML', 'r/README.md', 'r/.github/ci.yml', 'r/old.zip'];
  const uploads = await packFiles(chosen(...folder, 'more.tar.gz'));
  expect(uploads.map(({ path }) => path)).toEqual(['more.tar.gz', 'rules.zip']);
  expect(await namesIn(uploads[1])).toEqual(['r/a.yml', 'r/b/c.YAML']);
});

test('files with one name are all kept', async () => {
  const [upload] = await packFiles(chosen('a.yml', 'a.yml'));
  expect(await namesIn(upload)).toHaveLength(2);
});

test('a file that is chosen alone is sent as it is', async () => {
  const files = chosen('rule.txt');
  expect(await packFiles(files)).toEqual(files);
});
