import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const gateway = process.env.GUARDIANX_URL ?? 'http://127.0.0.1:8080';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  server: { proxy: { '^/api/': { target: gateway, ws: true } } },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows fonts from this origin only, so none may be inlined.
    assetsInlineLimit: 0,
    // The bundle holds other people's code and fonts, whose licences must go wherever it goes.
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 600,
  },
});
