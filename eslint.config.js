import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const servers = ['@nestjs/*', 'mongoose', 'mongodb', 'kafkajs', 'fastify'];

/** What each kind of project may import. */
const depConstraints = [
  {
    sourceTag: 'type:pure',
    onlyDependOnLibsWithTags: ['type:pure'],
    bannedExternalImports: servers,
  },
  {
    sourceTag: 'type:web',
    onlyDependOnLibsWithTags: ['type:pure'],
    bannedExternalImports: servers,
  },
  { sourceTag: 'type:server', onlyDependOnLibsWithTags: ['type:pure', 'type:server'] },
  { sourceTag: 'type:service', onlyDependOnLibsWithTags: ['type:pure', 'type:server'] },
  { sourceTag: 'type:cli', onlyDependOnLibsWithTags: ['type:pure', 'type:server', 'type:service'] },
  {
    sourceTag: 'type:testing',
    onlyDependOnLibsWithTags: ['type:pure', 'type:server', 'type:testing'],
  },
];

/**
 * @param {string[]} allow
 * @returns {import('eslint').Linter.RuleEntry}
 */
const boundaries = (allow) => [
  'error',
  { depConstraints, allow, checkDynamicDependenciesExceptions: ['@guardianx/**'] },
];

export default defineConfig(
  { ignores: ['dist', '.nx', '.guardianx', 'test-results'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    // Nx types its rules for typescript-eslint, whose types differ from ESLint's own.
    plugins: { '@nx': /** @type {object} */ (nx) },
    rules: { '@nx/enforce-module-boundaries': boundaries([]), eqeqeq: 'error' },
  },
  {
    ignores: ['libs/messaging/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['kafkajs', 'kafkajs/*'] }] },
  },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-imports': ['error', { fixStyle: 'inline-type-imports' }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // It rejects the plain options objects that Nest takes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
    },
  },
  { files: ['load-tests/**'], languageOptions: { globals: { __ENV: 'readonly' } } },
  { files: ['apps/web/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    // Tests carry no annotations, so they are linted without type information.
    files: ['**/*.{test,spec}.ts'],
    extends: [tseslint.configs.disableTypeChecked],
    languageOptions: { globals: globals.jest },
    rules: {
      '@nx/enforce-module-boundaries': boundaries([
        '@guardianx/testing',
        '@guardianx/testing/events',
        '@guardianx/testing/searches',
      ]),
    },
  },
  {
    // These benchmarks fill their stores with the product's own parsing and writing.
    files: ['apps/e2e/src/bench/{search,series}/*.ts'],
    rules: {
      '@nx/enforce-module-boundaries': boundaries([
        '@guardianx/ingestion/stages',
        '@guardianx/anomaly/pages',
      ]),
    },
  },
);
