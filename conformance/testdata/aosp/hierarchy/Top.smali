.class public Lh/Top;
.super Ljava/lang/Object;

.method public run(Lh/Leaf;)V
    .registers 2
    invoke-virtual {p1, p1}, Lh/Leaf;->run(Lh/Leaf;)V
    invoke-virtual {p1, p1}, Lh/Bare;->run(Lh/Leaf;)V
    return-void
.end method
