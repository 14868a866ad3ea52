import { routes } from '@guardianx/contracts';
import { readFile } from 'node:fs/promises';
import { button, expect, fact, sendLogs, test, toasts, visit } from './fixtures';

const start = Date.parse('2021-05-04T00:00:00Z');
const day = 'from=2021-05-04T00:00:00Z&to=2021-05-04T23:59:59Z';
const users = ['alice', 'alice', 'alice', 'albert', 'albert', 'bob'];

const query = (page) => page.getByRole('combobox', { name: 'Query' });
const total = (page) => page.getByRole('region', { name: 'Results' }).locator('.results-bar h2');
const table = (page, name = 'Events') => page.getByRole('table', { name, exact: true });
const rows = (page, name) => table(page, name).locator('.event-row');
const option = (page, name) => page.getByRole('option', { name });

async function search(page, text) {
  await query(page).fill(text);
  await query(page).press('Enter');
}

// A minute apart. Every sixth is bob's, and refused.
test.beforeAll(async ({ app }) => {
  const logs = Array.from({ length: 600 }, (_, index) => ({
    timestamp: new Date(start + index * 60_000).toISOString(),
    message: `Step ${index}: ${index % 6 === 5 ? 'login refused' : 'file read'}`,
    severity: index % 6 === 5 ? 'high' : 'low',
    'user.name': users[index % 6],
    'host.name': `web-${index % 2}`,
  }));
  await sendLogs(app, 'hunting', logs);
  const stored = () =>
    app.call(routes.listEvents, { query: { source: 'hunting', from: '2021-05-04' } });
  await expect.poll(async () => (await stored()).total, { timeout: 60_000 }).toBe(600);
});

test('a query is completed, marked where it breaks, and remembered', async ({
  page,
  app,
  allowErrors,
}) => {
  await visit(page, app, `/dashboard?${day}`);
  await page.getByRole('link', { name: 'Open in Search' }).click();
  await expect(total(page)).toHaveText('600 events');

  await page.keyboard.press('/');
  await page.keyboard.type('user.na');
  await expect(option(page, 'user.name')).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.type('al');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([
    'alice 300',
    'albert 200',
  ]);
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.keyboard.type('READ\n');
  await expect(query(page)).toHaveValue('user.name:albert READ');
  await expect(total(page)).toHaveText('200 events');
  await expect(rows(page).first().locator('mark')).toHaveText('read');

  await search(page, 'read AND (file OR');
  await expect(query(page)).toHaveAccessibleDescription(/after OR \(at character 18\)/);
  await search(page, 'read "oops');
  await expect(page.locator('.query mark')).toHaveText('"oops');
  await expect(total(page)).toHaveText('200 events');

  await query(page).fill('');
  await option(page, 'user.name:albert READ Recent').click();
  await expect(query(page)).toHaveValue('user.name:albert READ');

  allowErrors(/400.*\/api\/search/);
  await page.goto('/search?q=a+(b&range=soon&severity=dire&column=&around=x');
  await expect(page.locator('.query mark')).toHaveText('(b');
  await expect(page.getByLabel('Time range')).toHaveValue('24h');
});

test('filters, fields, columns and counts follow the URL', async ({ page, app }) => {
  await visit(page, app, `/search?${day}`);
  await button(page, 'Severity').click();
  await option(page, 'Low 500').click();
  await expect(total(page)).toHaveText('500 events');
  await button(page, 'Clear severity').click();
  await button(page, 'Subject').click();
  await page.getByPlaceholder('Find a subject').press('Enter');
  await expect(total(page)).toHaveText('100 events');
  await expect(button(page, 'Subject Authentication')).toBeFocused();
  await page.goBack();

  const fields = page.getByRole('complementary', { name: 'Fields' });
  await fields.getByLabel('Find a field').fill('user.n');
  await button(fields, 'user.name').click();
  await button(fields, 'Filter out user.name: alice').click();
  await expect(total(page)).toHaveText('300 events');
  await button(fields, 'Add column user.name').click();
  await button(table(page), 'user.name').click();
  await page.getByRole('menuitem', { name: 'Move left' }).click();
  await button(page, 'Newest first').click();
  await expect(page).toHaveURL(/order=oldest/);
  await page.reload();
  await expect(query(page)).toHaveValue('NOT user.name:alice');
  await expect(rows(page).first()).toHaveText(/05:33:00.000Lowalberthunting\s*Step 3:/);
  await expect(rows(page).first().getByRole('link')).toHaveAttribute('href', /user\?value=albert/);

  await button(table(page), 'user.name').click();
  await page.getByRole('menuitem', { name: 'Count by this field' }).click();
  await page.getByLabel('Sort').selectOption('least');
  await expect(table(page, 'Counts by user.name').locator('tbody tr')).toHaveText([
    /bob.*10033.3%/,
    /albert.*20066.7%/,
  ]);
  await page.getByRole('radio', { name: 'Chart' }).click();
  await page.getByRole('list', { name: 'Chart of counts' }).getByText('100').click();
  await expect(total(page)).toHaveText('100 events');

  const chart = await page.getByRole('img', { name: '100 events over time' }).boundingBox();
  await page.mouse.move(chart.x + 42, chart.y + 50);
  await page.mouse.down();
  await page.mouse.move(chart.x + chart.width / 5, chart.y + 50);
  await page.mouse.up();
  await expect(total(page)).toHaveText(/^[3-6]\d events$/);
  await page.goBack();
  await expect(total(page)).toHaveText('100 events');
  await page.goForward();
  await expect(total(page)).toHaveText(/^[3-6]\d events$/);
});

test('pages load into a bounded table, and an event has neighbours', async ({ page, app }) => {
  await visit(page, app, `/search?${day}`);
  for (const last of [450, 350, 250, 150, 50, 0]) {
    await page.getByText('Load more').click();
    await expect(rows(page).last()).toContainText(`Step ${last}:`);
  }
  await expect(page.getByText('No more events')).toBeVisible();
  await expect(rows(page)).toHaveCount(500);
  await expect(button(table(page), 'message')).toBeInViewport();
  await page.getByText('Back to the 100 events before these').click();
  await expect(rows(page).first()).toContainText('Step 599:');

  await search(page, '"step 300:"');
  await expect(rows(page)).toHaveCount(1);
  await button(page, 'Event details').click();
  await page.getByRole('radio', { name: 'JSON' }).click();
  await expect(page.getByRole('group', { name: 'JSON' })).toContainText('"host.name": "web-0"');
  await button(page, 'Events around this one').click();
  const around = rows(page, 'Events around');
  await expect(around.first()).toContainText('Step 320:');
  await page.getByRole('radio', { name: 'Same host' }).click();
  await expect(around.first()).toContainText('Step 340:');
  await page.reload();
  await button(page, 'Load newer events').click();
  await expect(around.first()).toContainText('Step 540:');
  await button(page, 'Load older events').click();
  await expect(around.last()).toContainText('Step 60:');
  await expect(page.locator('tr[aria-current]')).toContainText('Step 300:');

  await around.last().click();
  await button(page, 'Filter for user.name: alice').click();
  await expect(around).toHaveCount(0);
  await expect(query(page)).toHaveValue('"step 300:" AND user.name:alice');
});

test("the dashboard's event links to its user and its neighbours", async ({ page, app }) => {
  await visit(page, app, `/dashboard?${day}`);
  await button(page, 'Step 599: login refused').click();
  const details = page.getByRole('region', { name: 'Event details' });
  await expect(fact(details, 'user.name').getByRole('link')).toHaveAttribute('href', /value=bob/);
  await details.getByRole('link', { name: 'Events around this one' }).click();
  await expect(page.locator('tr[aria-current]')).toContainText('Step 599:');
  await expect(page.getByText('No newer events within a day')).toBeVisible();
});

test('a live tail keeps an open event, and pauses', async ({ page, app }) => {
  const send = (...messages) =>
    sendLogs(
      app,
      'tailed',
      messages.map((message) => ({ message })),
    );
  await visit(page, app, '/search?source=tailed');
  await button(page, 'Live tail').click();
  await expect(page.getByText('Waiting for events')).toBeVisible();
  await send('<b>first</b> \u202efdp.exe');
  await button(page, 'Event details').click();
  await send(...Array(60).fill('later'));
  await expect(total(page)).toHaveText('61 events');
  await expect(rows(page)).toHaveCount(51);
  await expect(page.getByRole('region', { name: 'Event', exact: true })).toContainText(
    '<b>first</b> <U+202E>fdp.exe',
  );

  await button(page, 'Pause').click();
  await expect(page).not.toHaveURL(/live/);
  await send('unseen');
  const stored = () => app.call(routes.listEvents, { query: { source: 'tailed' } });
  await expect.poll(async () => (await stored()).total).toBe(62);
  await expect(total(page)).toHaveText('61 events');
  await button(page, 'Live tail').click();
  await expect(rows(page).first()).toContainText('unseen');

  await button(page, 'Pause').click();
  await button(page.getByRole('complementary', { name: 'Fields' }), 'source').click();
  const topValues = page.getByRole('group', { name: 'Top values of source' });
  await expect(topValues).toContainText('tailed62');
  await send('one more');
  await expect.poll(async () => (await stored()).total).toBe(63);
  await button(page, 'Search').click();
  await expect(topValues).toContainText('tailed63');
});

test('a search is saved, updated, made a rule and deleted', async ({ page, app }) => {
  await visit(page, app, `/search?q=refused&severity=high&${day}`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Save').click();
  await dialog.getByLabel('Name').fill('Refusals');
  await dialog.getByLabel('Name').press('Enter');
  await expect(page.getByRole('heading', { name: 'Refusals' })).toBeVisible();
  await search(page, 'refused OR denied');
  await expect(page.getByText('Changed', { exact: true })).toBeVisible();
  await page.getByRole('radio', { name: 'Chart' }).click();
  await page.getByLabel('Sort').selectOption('least');
  await button(page, 'Save').click();
  await button(page, 'Update').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();

  await page.getByRole('link', { name: 'Search', exact: true }).click();
  await button(page, 'Open').click();
  await option(page, 'Refusals').click();
  await expect(query(page)).toHaveValue('refused OR denied');
  await page.goto(`/search?saved=${new URL(page.url()).searchParams.get('saved')}`);
  await expect(page).toHaveURL(/view=chart&sort=least/);
  await expect(total(page)).toHaveText('100 events');

  await button(page, 'Make a rule').click();
  await dialog.getByLabel('Event threshold').fill('many');
  await button(page, 'Create Rule').click();
  await expect(dialog).toContainText('Use a whole number');
  await dialog.getByLabel('Event threshold').fill('3');
  await dialog.getByLabel('Group by').press('Backspace');
  await dialog.getByLabel('Group by').press('Backspace');
  await dialog.getByLabel('Group by').fill('user.name, host.name');
  await button(page, 'Create Rule').click();
  await button(page, 'View rule').click();
  await expect(page.getByRole('dialog', { name: 'Refusals' })).toBeVisible();
  const [rule] = (await app.call(routes.listRules, { query: { search: 'Refusals' } })).rules;
  await app.call(routes.deleteRule, { params: { id: rule.id } });
  expect(rule).toMatchObject({
    requiredPatterns: [{ operation: 'search', value: '(refused OR denied) AND severity:high' }],
    detectionLogic: { threshold: 3, timeWindowSeconds: 300 },
    groupBy: ['user.name', 'host.name'],
  });

  await page.goBack();
  await button(page, 'Delete').click();
  await button(page.getByRole('alertdialog'), 'Delete').click();
  await expect(page).not.toHaveURL(/saved/);
  expect((await app.call(routes.listSavedSearches, { query: { search: 'Refusals' } })).total).toBe(
    0,
  );
});

/** Passes off real answers as unfinished, and then holds them open or breaks them. */
const cutAnswers = (page, path, ending) =>
  page.evaluate(
    ([path, ending]) => {
      const realFetch = fetch;
      window.fetch = async (url, options) => {
        const response = await realFetch(url, options);
        if (!url.includes(path) || url.includes('timeout=600')) return response;
        const text = (await response.text()).replace(
          /"state":"complete","fraction":1/,
          '"state":"running","fraction":0.4',
        );
        const body = new ReadableStream({
          start(stream) {
            stream.enqueue(new TextEncoder().encode(text));
            options.signal.addEventListener('abort', () => stream.error(options.signal.reason));
          },
          pull(stream) {
            if (ending === 'break') stream.error(new TypeError('network error'));
          },
        });
        return new Response(body);
      };
    },
    [path, ending],
  );

test('a long search shows progress, and is partial once cancelled', async ({ page, app }) => {
  await visit(page, await app.userWith('viewer'), `/search?view=counts&groupBy=host.name&${day}`);
  await expect(total(page)).toHaveText('600 events');
  await expect(button(page, /^(Save|Make a rule)$/)).toHaveCount(0);

  await cutAnswers(page, '/api/search/', 'hold');
  await search(page, 'refused');
  await expect(page.getByText('Searching… 40%')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByText('The search was cancelled after 40%')).toBeVisible();
  await expect(total(page)).toHaveText('≥ 100 events');
  await expect(table(page, 'Counts by host.name')).toContainText('≥ 100');
  await button(page, 'Search longer').click();
  await expect(total(page)).toHaveText('100 events');
  await expect(page.getByText('This answer is partial')).toBeHidden();
});

test('a search that is cancelled or fails does not show an earlier answer', async ({
  page,
  app,
  allowErrors,
}) => {
  await visit(page, app, `/search?${day}`);
  await expect(total(page)).toHaveText('600 events');
  const cancel = async () => {
    await button(page, 'Cancel').click();
    await expect(page.getByText('The search was cancelled after 0%')).toBeVisible();
    await expect(total(page)).toHaveText('Events');
    await expect(rows(page)).toHaveCount(0);
    await page.unrouteAll();
    await button(page, 'Search longer').click();
  };
  const holdSearches = () => page.route('**/api/search/**', () => {});

  await holdSearches();
  await button(page, 'Search').click();
  await cancel();
  await expect(total(page)).toHaveText('600 events');

  await holdSearches();
  await search(page, 'refused');
  await cancel();
  await expect(total(page)).toHaveText('100 events');

  allowErrors(/503.*\/api\/search/);
  await page.route('**/api/search/**', (route) => route.fulfill({ status: 503 }));
  await search(page, 'read');
  await expect(page.getByText('The search failed')).toBeVisible();
  await expect(rows(page)).toHaveCount(0);
});

test('a page that ran out of time before any match goes on by its cursor', async ({
  page,
  app,
}) => {
  await page.route(
    '**/api/search/events?*',
    async (route) => {
      const answer = JSON.parse((await (await route.fetch()).text()).trim().split('\n').at(-1));
      const progress = { ...answer.progress, state: 'timed-out', fraction: 0.1 };
      await route.fulfill({ json: { ...answer, logs: [], progress } });
    },
    { times: 1 },
  );
  await visit(page, app, `/search?${day}`);
  await expect(page.getByText('ran out of time after 10%')).toBeVisible();
  await button(page, 'Load more').click();
  await expect(rows(page).first()).toContainText('Step 549:');
});

test('an export is saved whole, or reported as failed', async ({ page, app }) => {
  await visit(page, app, `/search?q=refused&column=user.name&column=message&order=oldest&${day}`);
  const exportAs = async (format) => {
    await button(page, 'Export').click();
    await page.getByRole('dialog').getByText(format).click();
    await button(page.getByRole('dialog'), 'Export').click();
  };

  // A file in the page's own storage stands for the one that a user would choose.
  await page.evaluate(async () => {
    const folder = await navigator.storage.getDirectory();
    window.chosen = await folder.getFileHandle('export', { create: true });
    window.showSaveFilePicker = async () => window.chosen;
  });
  await exportAs('JSON Lines');
  await expect(toasts(page).filter({ hasText: 'Exported' })).toBeVisible();
  const lines = await page.evaluate(async () => (await window.chosen.getFile()).text());
  expect(
    lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).severity),
  ).toEqual(Array(100).fill('high'));

  await page.evaluate(() => (window.showSaveFilePicker = undefined));
  const download = page.waitForEvent('download');
  await exportAs('CSV');
  const csv = (await readFile(await (await download).path(), 'utf8')).trim().split(/\r?\n/);
  expect(csv.slice(0, 2)).toEqual(['"user.name","message"', '"bob","Step 5: login refused"']);
  expect(csv).toHaveLength(101);

  await cutAnswers(page, '/api/search/export', 'break');
  await exportAs('CSV');
  await expect(page.getByRole('alert').filter({ hasText: 'Export failed' })).toContainText(
    'broke off',
  );
});
