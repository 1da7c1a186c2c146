#pragma once

#include <unordered_map>
#include <vector>

#include "instance/instance.h"

namespace orrery::flat {

/// The graph of overdetermined variables, such as orientations (Modelica 3.6, section 9.4). Its loops are cut, leaving
/// trees that each have one root.
class VirtualGraph {
 public:
  using Node = const instance::Instance*;
  enum class Fate : std::uint8_t {
    Kept,
    Cut,        ///< It closes a loop, so `equalityConstraint` stands for it.
    Redundant,  ///< Other connections say the same.
  };

  void addRoot(Node node);
  void addPotentialRoot(Node node, int priority);
  void addBranch(Node from, Node to, SourceRange range);
  void addConnection(Node a, Node b, SourceRange range);

  /// One fate for each connection, in the order added.
  std::vector<Fate> cutLoops();

  bool isRoot(Node node) const;
  /// Whether the node is nearer to the root than the other end of its branch.
  bool rooted(Node node, SourceRange range) const;

 private:
  struct Edge {
    int a;
    int b;
    SourceRange range;
  };

  int number(Node node);
  void chooseRoots();
  void measureDepths(const std::vector<Edge>& tree);

  std::unordered_map<Node, int> numbers_;
  std::vector<Node> nodes_;
  std::vector<Edge> branches_;
  std::vector<Edge> connections_;
  std::vector<int> roots_;
  std::vector<std::pair<int, int>> candidates_;  ///< Priority, node.
  std::vector<int> depths_;
};

}  // namespace orrery::flat
