name: Publish the page

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - uses: actions/cache@v5
        with:
          path: ~/.cache/orrery
          key: tools-${{ hashFiles('wasm-bindings/scripts/tools.js', 'engine/cmake/dependencies.cmake') }}
      - run: npm run build
      - run: node wasm-bindings/dist/orrery.js install Modelica@4.1.0
      - run: node wasm-bindings/dist/orrery.js site build/site --library Modelica@4.1.0
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site
      - id: deploy
        uses: actions/deploy-pages@v5
