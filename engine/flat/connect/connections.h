#pragma once

#include <array>
#include <vector>

#include "base/disjoint_sets.h"
#include "flat/connect/expandable.h"
#include "flat/connect/request.h"
#include "flat/connect/virtual_graph.h"

namespace orrery::flat {

/// Builds the connection sets of a model and their equations (Modelica 3.6, section 9.2), and answers the operators
/// that ask about them.
class Connections : public instance::Topology {
 public:
  Connections(instance::Typer& typer, Buses& buses) : typer_(typer), buses_(buses) {}

  void build(const std::vector<Request>& requests);
  void addEquations(std::vector<Equation>& equations);
  /// A flow that nothing outside its component connects to is zero.
  void addUnconnected(instance::Instance& flow, const Origin& origin, std::vector<Equation>& equations);

  int cardinality(instance::Member connector) override;
  bool isRoot(instance::Instance& node, SourceRange range) override;
  bool rooted(instance::Instance& node, SourceRange range) override;
  const ir::Expr* inStream(instance::Member stream, SourceRange range) override;
  const ir::Expr* actualStream(instance::Member stream, SourceRange range) override;

 private:
  /// A variable as seen from the outside of its component (`outside` is false) or from the inside.
  struct End {
    instance::Member member;
    bool outside = false;
  };
  /// What connections have made of one member.
  struct Use {
    std::array<int, 2> ends = {-1, -1};  ///< The numbers of its ends, by `End::outside`.
    int cardinality = 0;
  };
  /// One end in its set.
  struct Node {
    End end;
    Origin origin;
    int next = -1;  ///< Of the same set, in rising order.
  };
  struct Link {
    End a;
    End b;
    Origin origin;
  };

  void connect(const Request& request);
  void declare(const Request& request);
  instance::Instance& graphNode(const syntax::Expr& expr, const instance::Place& place);
  instance::Instance* equalityConstraint(instance::Instance& instance);
  bool isOutside(const syntax::Reference& reference, const instance::Place& place);
  void joinComponents(const Link& link);
  void joinElements(const Link& link);
  void joinParts(const Link& link);
  void joinScalars(const Link& link);
  void cutLoops();
  Use& use(instance::Member member);
  Use useOf(instance::Member member) const;
  int number(const End& end, const Origin& origin);
  void checkSources(const std::vector<int>& set);
  bool mergeStateOutputs(const std::vector<int>& set, std::vector<Equation>& equations);
  void addSetEquations(const std::vector<int>& set, std::vector<Equation>& equations);

  // streams.cpp
  instance::Member flowOf(instance::Member stream);
  std::optional<double> flowAttribute(instance::Member flow, std::string_view name);
  const ir::Expr* mixture(const End& excluded, SourceRange range);

  instance::Typer& typer_;
  Buses& buses_;
  VirtualGraph graph_;
  std::vector<Link> overdetermined_;
  std::vector<Link> cut_;
  std::vector<Use*> uses_;  ///< By the instance's number, for each of its scalars. Null if it has none.
  std::vector<Node> nodes_;
  DisjointSets joined_;
  HashMap<const instance::Instance*, instance::Instance*> constraints_;  ///< The `equalityConstraint` of each class.
};

}  // namespace orrery::flat
