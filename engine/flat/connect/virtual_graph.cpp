#include "flat/connect/virtual_graph.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/disjoint_sets.h"

namespace orrery::flat {

int VirtualGraph::number(Node node) {
  const auto [entry, fresh] = numbers_.emplace(node, static_cast<int>(nodes_.size()));
  if (fresh) nodes_.push_back(node);
  return entry->second;
}

void VirtualGraph::addRoot(Node node) { roots_.push_back(number(node)); }
void VirtualGraph::addPotentialRoot(Node node, int priority) { candidates_.emplace_back(priority, number(node)); }
void VirtualGraph::addBranch(Node from, Node to, SourceRange range) {
  branches_.push_back({number(from), number(to), range});
}
void VirtualGraph::addConnection(Node a, Node b, SourceRange range) {
  connections_.push_back({number(a), number(b), range});
}

void VirtualGraph::chooseRoots() {
  DisjointSets parts(nodes_.size());
  for (const Edge& edge : branches_) parts.join(edge.a, edge.b);
  for (const Edge& edge : connections_) parts.join(edge.a, edge.b);
  std::vector<bool> hasRoot(nodes_.size());
  for (const int root : roots_) hasRoot[parts.find(root)] = true;
  std::stable_sort(candidates_.begin(), candidates_.end(), [](auto& a, auto& b) { return a.first < b.first; });
  for (const auto& [priority, node] : candidates_) {
    if (!hasRoot[parts.find(node)]) roots_.push_back(node);
    hasRoot[parts.find(node)] = true;
  }
  for (const Edge& edge : connections_) {
    if (hasRoot[parts.find(edge.a)]) continue;
    fail("no-root", edge.range,
         "nothing that '{}' is connected to can serve as a root: connect it to the world, a body or a source",
         nodes_[edge.a]->path());
  }
}

std::vector<VirtualGraph::Fate> VirtualGraph::cutLoops() {
  chooseRoots();
  // Kruskal's algorithm, with all roots as one node and the branches first, since those cannot be cut.
  DisjointSets trees(nodes_.size());
  for (const int root : roots_) trees.join(root, roots_.front());
  std::vector<Edge> tree = branches_;
  for (const Edge& edge : branches_) {
    if (!trees.join(edge.a, edge.b))
      fail("rigid-loop", edge.range, "this branch closes a loop of branches, or joins two roots");
  }
  DisjointSets connected(nodes_.size());
  std::vector<Fate> fates;
  for (const Edge& edge : connections_) {
    const bool redundant = !connected.join(edge.a, edge.b);
    fates.push_back(redundant ? Fate::Redundant : trees.join(edge.a, edge.b) ? Fate::Kept : Fate::Cut);
    if (fates.back() == Fate::Kept) tree.push_back(edge);
  }
  measureDepths(tree);
  return fates;
}

void VirtualGraph::measureDepths(const std::vector<Edge>& tree) {
  std::vector<std::vector<int>> neighbours(nodes_.size());
  for (const Edge& edge : tree) {
    neighbours[edge.a].push_back(edge.b);
    neighbours[edge.b].push_back(edge.a);
  }
  depths_.assign(nodes_.size(), -1);
  std::vector<int> queue = roots_;
  for (const int root : roots_) depths_[root] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int node = queue[next];
    for (const int neighbour : neighbours[node]) {
      if (depths_[neighbour] >= 0) continue;
      depths_[neighbour] = depths_[node] + 1;
      queue.push_back(neighbour);
    }
  }
}

bool VirtualGraph::isRoot(Node node) const {
  const auto found = numbers_.find(node);
  return found != numbers_.end() && depths_[found->second] == 0;
}

bool VirtualGraph::rooted(Node node, SourceRange range) const {
  for (const Edge& edge : branches_) {
    if (nodes_[edge.a] == node) return depths_[edge.a] < depths_[edge.b];
    if (nodes_[edge.b] == node) return depths_[edge.b] < depths_[edge.a];
  }
  fail("bad-call", range, "'{}' is not an end of any Connections.branch", node->path());
}

}  // namespace orrery::flat
